/** Text as people paste it. */
@NullMarked
package clockbench.text;

import org.jspecify.annotations.NullMarked;
