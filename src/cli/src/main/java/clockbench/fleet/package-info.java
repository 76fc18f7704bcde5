/** Many machines: their kinds, their history, and where each stands against the baseline. */
@NullMarked
package clockbench.fleet;

import org.jspecify.annotations.NullMarked;
