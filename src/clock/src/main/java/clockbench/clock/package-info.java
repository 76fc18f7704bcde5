/** Fast wall and monotonic clocks that need only the JDK. Start at {@link clockbench.clock.Clocks}. */
@NullMarked
package clockbench.clock;

import org.jspecify.annotations.NullMarked;
