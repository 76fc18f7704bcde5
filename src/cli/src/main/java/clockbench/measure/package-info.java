/** From a plan to forks, turns and samples. */
@NullMarked
package clockbench.measure;

import org.jspecify.annotations.NullMarked;
