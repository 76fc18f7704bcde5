/** What the machine says about itself, read from a root folder: the real one, or a snapshot. */
@NullMarked
package clockbench.host;

import org.jspecify.annotations.NullMarked;
