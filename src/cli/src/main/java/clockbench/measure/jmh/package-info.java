/** The code that calls JMH. It is loaded beside the JMH of the jar under test, which may be older than ours. */
@NullMarked
package clockbench.measure.jmh;

import org.jspecify.annotations.NullMarked;
