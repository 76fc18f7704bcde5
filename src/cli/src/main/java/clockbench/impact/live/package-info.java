/** Takes a CPU profile of a running JVM, by attaching async-profiler. */
@NullMarked
package clockbench.impact.live;

import org.jspecify.annotations.NullMarked;
