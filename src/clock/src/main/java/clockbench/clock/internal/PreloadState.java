package clockbench.clock.internal;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/**
 * What the preload library is doing in a process. The library shows that in a JVM's {@code /proc/PID/maps}, as a gap
 * between two write-only mappings, so it can be read with no native code. The library's {@code sign.h} has a picture.
 */
public enum PreloadState {
    /** The library is not loaded. */
    ABSENT(0),
    /** It is loaded and shows no state: the process is no JVM, or the library is from release 1.2.0. */
    NOT_SHOWN(0),
    OFF_AS_ASKED(1),
    OFF_FOR_UNKNOWN_WORD(2),
    /** It is timing the clock, which takes 20 ms and some reads, and passes reads on meanwhile. */
    DECIDING(3),
    /** A real read takes less than twice as long as the library's own. */
    ASIDE_FOR_NO_GAIN(4),
    /** The CPU's counter is trapped, the CPU's number cannot be had cheaply, or the real clocks contradict each other. */
    ASIDE_FOR_UNUSABLE_COUNTER(5),
    ASIDE_FOR_UNSTEADY_COUNTER(6),
    /** The program's reads go to another library first. */
    ASIDE_FOR_EARLIER_LIBRARY(7),
    /** The reads that it passes on go to another library, which may change the time. */
    ASIDE_FOR_LATER_LIBRARY(8),
    ANSWERING(9),
    /** It was forced to answer, but an earlier library may keep the program's reads from it. */
    ANSWERING_AFTER_EARLIER_LIBRARY(10);

    // Nothing here is a lambda or a stream: a cold Java 8 takes tens of milliseconds to link its first.

    /** Every file name that the library is shipped under has this in it. */
    public static final String NAME = "clockbench-preload";

    private static final long UNIT_BYTES = 65_536;
    private static final int SIGN_UNITS = 16;

    private final int gapUnits;

    PreloadState(int gapUnits) {
        this.gapUnits = gapUnits;
    }

    public boolean isAnswering() {
        return this == ANSWERING || this == ANSWERING_AFTER_EARLIER_LIBRARY;
    }

    public boolean isOff() {
        return this == OFF_AS_ASKED || this == OFF_FOR_UNKNOWN_WORD;
    }

    /** Returns {@link #ABSENT} where there is no {@code /proc} to read, as on other systems than Linux. */
    public static PreloadState ofThisProcess() {
        try {
            return read("/proc/self/maps");
        } catch (IOException | SecurityException e) {
            return ABSENT;
        }
    }

    /** Reads a file in the format of {@code /proc/PID/maps}. */
    public static PreloadState read(String mapsFile) throws IOException {
        PreloadState withoutSign = ABSENT;
        try (BufferedReader maps =
                new BufferedReader(new InputStreamReader(new FileInputStream(mapsFile), StandardCharsets.ISO_8859_1))) {
            String first = "";
            String gap = "";
            for (String line = maps.readLine(); line != null; line = maps.readLine()) {
                if (isSign(first, gap, line)) {
                    return withGap((end(gap) - start(gap)) / UNIT_BYTES);
                }
                if (line.contains(NAME) && line.indexOf(NAME, line.lastIndexOf('/')) >= 0) {
                    withoutSign = NOT_SHOWN;
                }
                first = gap;
                gap = line;
            }
        }
        return withoutSign;
    }

    private static boolean isSign(String first, String gap, String last) {
        return has(last, " -w-p ")
                && has(gap, " ---p ")
                && has(first, " -w-p ")
                && end(first) - start(first) == UNIT_BYTES
                && end(last) - start(first) == SIGN_UNITS * UNIT_BYTES;
    }

    /** A later release of the library may show a state that this one does not know. */
    private static PreloadState withGap(long units) {
        for (PreloadState state : values()) {
            if (units > 0 && state.gapUnits == units) {
                return state;
            }
        }
        return NOT_SHOWN;
    }

    private static boolean has(String line, String permissions) {
        return line.startsWith(permissions, line.indexOf(' '));
    }

    private static long start(String line) {
        return Long.parseUnsignedLong(line.substring(0, line.indexOf('-')), 16);
    }

    private static long end(String line) {
        return Long.parseUnsignedLong(line.substring(line.indexOf('-') + 1, line.indexOf(' ')), 16);
    }
}
