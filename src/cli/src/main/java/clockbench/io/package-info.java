/** Reading and writing files, whatever they hold. */
@NullMarked
package clockbench.io;

import org.jspecify.annotations.NullMarked;
