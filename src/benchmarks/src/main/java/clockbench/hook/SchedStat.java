package clockbench.hook;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import org.jspecify.annotations.Nullable;

/**
 * Linux's counts for one thread: its time on a CPU, and its time spent ready to run and waiting for one. The file stays
 * open, so a reading takes about a microsecond.
 */
final class SchedStat {
    /** Tests name a missing folder in this variable, to stand for a system that keeps no such counts. */
    static final File PROC = new File(System.getenv().getOrDefault("CLOCKBENCH_TEST_PROC", "/proc"));

    private final RandomAccessFile file;
    private final byte[] text = new byte[64];
    private final long[] fields = new long[3];

    private SchedStat(RandomAccessFile file) {
        this.file = file;
    }

    /** Takes the thread's folder under {@code /proc}. Returns null if the thread has ended, or nothing is counted. */
    static @Nullable SchedStat open(File thread) {
        try {
            return new SchedStat(new RandomAccessFile(new File(thread, "schedstat"), "r"));
        } catch (IOException e) {
            return null;
        }
    }

    /** Takes a new reading. Returns false if the thread has ended, or the kernel gives only zeros. */
    boolean read() {
        int length;
        try {
            file.seek(0);
            length = file.read(text);
        } catch (IOException e) {
            return false;
        }
        int at = 0;
        for (int field = 0; field < fields.length; field++, at++) {
            long number = 0;
            for (; at < length && text[at] >= '0' && text[at] <= '9'; at++) {
                number = 10 * number + text[at] - '0';
            }
            fields[field] = number;
        }
        return timesRun() > 0;
    }

    /** Returns the time on a CPU. For a thread that is running, it lags by up to a tick of 1 to 10 ms. */
    long cpuNanos() {
        return fields[0];
    }

    /** Returns the time in the queue for a CPU. A wait counts once it is over. */
    long waitNanos() {
        return fields[1];
    }

    /** Returns how often the thread has been given a CPU. */
    long timesRun() {
        return fields[2];
    }

    void close() {
        try {
            file.close();
        } catch (IOException e) {
            // Nothing was written to it.
        }
    }
}
