/** What JMH cannot measure: read path, step, order, staleness, rate and tails. */
@NullMarked
package clockbench.probe;

import org.jspecify.annotations.NullMarked;
