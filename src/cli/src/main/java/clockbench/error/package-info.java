/** The two ways in which a command ends early, each with a message for the user. */
@NullMarked
package clockbench.error;

import org.jspecify.annotations.NullMarked;
