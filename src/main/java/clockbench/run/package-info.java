/** Runs JMH and the probes, and records what they give. */
@NullMarked
package clockbench.run;

import org.jspecify.annotations.NullMarked;
