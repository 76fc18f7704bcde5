/** The rules that a machine must meet, and how their outcome is kept and told. */
@NullMarked
package clockbench.gate;

import org.jspecify.annotations.NullMarked;
