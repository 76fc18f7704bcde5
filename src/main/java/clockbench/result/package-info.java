/** The records of a run, and their files. */
@NullMarked
package clockbench.result;

import org.jspecify.annotations.NullMarked;
