/** Two rows make a verdict, and two runs a comparison. */
@NullMarked
package clockbench.judge;

import org.jspecify.annotations.NullMarked;
