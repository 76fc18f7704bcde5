/** A run's files, and opening whatever a user names as a run. */
@NullMarked
package clockbench.result.store;

import org.jspecify.annotations.NullMarked;
