/** One document model, and its renderings. */
@NullMarked
package clockbench.report;

import org.jspecify.annotations.NullMarked;
