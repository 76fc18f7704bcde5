/** A machine's facts, out of text that was pasted from a terminal. */
@NullMarked
package clockbench.doctor.paste;

import org.jspecify.annotations.NullMarked;
