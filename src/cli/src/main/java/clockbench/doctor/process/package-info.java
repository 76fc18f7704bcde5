/** Tells from {@code /proc} alone whether a running process's reads are fast, and what the preload library does in it. */
@NullMarked
package clockbench.doctor.process;

import org.jspecify.annotations.NullMarked;
