/** Forks that take turns, round after round. */
@NullMarked
package clockbench.measure.turns;

import org.jspecify.annotations.NullMarked;
