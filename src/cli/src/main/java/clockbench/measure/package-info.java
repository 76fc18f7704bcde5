/** A measurement from the user's choices to its folder, with the lock and the sweep's driver. */
@NullMarked
package clockbench.measure;

import org.jspecify.annotations.NullMarked;
