/** Estimates, ratios and how they are spelt. It knows nothing of clocks. */
@NullMarked
package clockbench.stats;

import org.jspecify.annotations.NullMarked;
