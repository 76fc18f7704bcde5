/** Joins new runs and options to those that a page holds, whatever its wiki. */
@NullMarked
package clockbench.publish.merge;

import org.jspecify.annotations.NullMarked;
