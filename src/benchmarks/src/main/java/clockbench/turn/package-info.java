/** What makes a JMH fork take turns. It also runs beside a team's own jar, so it uses nothing but the JDK and JMH. */
@NullMarked
package clockbench.turn;

import org.jspecify.annotations.NullMarked;
