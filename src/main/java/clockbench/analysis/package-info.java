/** Pure functions of results: intervals, comparisons, gates, diagnosis and impact. */
@NullMarked
package clockbench.analysis;

import org.jspecify.annotations.NullMarked;
