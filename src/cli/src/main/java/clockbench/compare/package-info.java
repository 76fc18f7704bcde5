/** The comparison of two machines, and the gate. */
@NullMarked
package clockbench.compare;

import org.jspecify.annotations.NullMarked;
