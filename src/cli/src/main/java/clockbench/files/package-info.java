/** The readers and writers of result files. */
@NullMarked
package clockbench.files;

import org.jspecify.annotations.NullMarked;
