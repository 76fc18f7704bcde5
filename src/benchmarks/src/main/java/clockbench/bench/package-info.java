/** The JMH benchmarks, and the catalogue of their names. */
@NullMarked
package clockbench.bench;

import org.jspecify.annotations.NullMarked;
