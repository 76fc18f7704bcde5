/** What the library shares with clockbench's own benchmarks. It is not exported, and may change in any release. */
@NullMarked
package clockbench.clock.internal;

import org.jspecify.annotations.NullMarked;
