/** Rules, from a machine's facts to findings and remedies. */
@NullMarked
package clockbench.doctor;

import org.jspecify.annotations.NullMarked;
