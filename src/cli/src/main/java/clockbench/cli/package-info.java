/** The commands: parse, call, print. */
@NullMarked
package clockbench.cli;

import org.jspecify.annotations.NullMarked;
