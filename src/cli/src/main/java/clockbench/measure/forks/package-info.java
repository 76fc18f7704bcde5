/** Forks whose iterations alternate, round after round. */
@NullMarked
package clockbench.measure.forks;

import org.jspecify.annotations.NullMarked;
