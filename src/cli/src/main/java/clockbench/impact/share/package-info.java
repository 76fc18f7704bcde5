/** Adds up how much of a profile is spent reading a clock, and what the profile cannot show. */
@NullMarked
package clockbench.impact.share;

import org.jspecify.annotations.NullMarked;
