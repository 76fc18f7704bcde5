/** What pauses a JMH fork between its iterations, and reads its wait for a CPU. It also runs beside a team's own jar, so it uses nothing but the JDK and JMH. */
@NullMarked
package clockbench.hook;

import org.jspecify.annotations.NullMarked;
