/**
 * Gives the verdict on one row, in three steps: {@link clockbench.judge.RowCost} works out each side's cost and range,
 * {@link clockbench.judge.CostRatio} divides them, and {@link clockbench.judge.Judge} compares the ratio with the margin.
 */
@NullMarked
package clockbench.judge;

import org.jspecify.annotations.NullMarked;
