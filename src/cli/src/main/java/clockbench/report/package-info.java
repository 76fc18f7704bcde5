/** The tables of a run, and the report of one measurement. */
@NullMarked
package clockbench.report;

import org.jspecify.annotations.NullMarked;
