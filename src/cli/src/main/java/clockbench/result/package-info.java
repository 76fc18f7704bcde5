/** The records of a run, and how its samples become rows. */
@NullMarked
package clockbench.result;

import org.jspecify.annotations.NullMarked;
