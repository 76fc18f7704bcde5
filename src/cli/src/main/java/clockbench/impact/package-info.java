/** Profiles, their frames, and projections from them. */
@NullMarked
package clockbench.impact;

import org.jspecify.annotations.NullMarked;
