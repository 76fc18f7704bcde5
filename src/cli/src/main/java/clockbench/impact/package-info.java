/** The verdict on a profile, and its report. Each package beneath does one of the steps that lead there. */
@NullMarked
package clockbench.impact;

import org.jspecify.annotations.NullMarked;
