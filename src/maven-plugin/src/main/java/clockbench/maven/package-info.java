/** The Maven goal, which turns properties into a call of {@code clockbench gate}. It runs on Java 8. */
@NullMarked
package clockbench.maven;

import org.jspecify.annotations.NullMarked;
