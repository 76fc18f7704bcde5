/** What is measured: our benchmarks, or those of a team's jar, and the JMH that lists and runs them. */
@NullMarked
package clockbench.measure.suite;

import org.jspecify.annotations.NullMarked;
