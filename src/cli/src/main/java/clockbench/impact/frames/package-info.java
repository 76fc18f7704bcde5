/** What a frame's name tells, in any profiler's spelling, and whether a stack reads a clock. */
@NullMarked
package clockbench.impact.frames;

import org.jspecify.annotations.NullMarked;
