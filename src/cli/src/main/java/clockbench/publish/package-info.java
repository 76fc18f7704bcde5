/** Puts a report and its CSV on a wiki. Nothing else in the program opens a connection. */
@NullMarked
package clockbench.publish;

import org.jspecify.annotations.NullMarked;
