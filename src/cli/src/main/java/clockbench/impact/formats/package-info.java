/** Reads each format of profile. A new one is a class here, and a line in {@link ProfileFile}. */
@NullMarked
package clockbench.impact.formats;

import org.jspecify.annotations.NullMarked;
