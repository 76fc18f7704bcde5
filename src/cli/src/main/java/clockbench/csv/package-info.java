/** Tables as spreadsheets and people leave them. It knows nothing of clocks. */
@NullMarked
package clockbench.csv;

import org.jspecify.annotations.NullMarked;
