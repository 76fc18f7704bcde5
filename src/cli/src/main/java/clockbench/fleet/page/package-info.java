/** The page about many machines. */
@NullMarked
package clockbench.fleet.page;

import org.jspecify.annotations.NullMarked;
