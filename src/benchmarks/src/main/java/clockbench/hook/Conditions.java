package clockbench.hook;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** What a fork saw of itself during one iteration. */
public final class Conditions {
    private final boolean heapGrew;
    private final long freshBytes;
    private final long compileMillis;
    private final long parkedNanos;
    private final long backgroundNanos;

    public Conditions(boolean heapGrew, long freshBytes, long compileMillis) {
        this(heapGrew, freshBytes, compileMillis, 0, 0);
    }

    private Conditions(boolean heapGrew, long freshBytes, long compileMillis, long parkedNanos, long backgroundNanos) {
        this.heapGrew = heapGrew;
        this.freshBytes = freshBytes;
        this.compileMillis = compileMillis;
        this.parkedNanos = parkedNanos;
        this.backgroundNanos = backgroundNanos;
    }

    /** Adds what the fork did while it waited for this iteration. */
    Conditions after(BackgroundWork parked) {
        return new Conditions(heapGrew, freshBytes, compileMillis, parked.parkedNanos(), parked.cpuNanos());
    }

    public static Conditions read(InputStream fork) throws IOException {
        DataInputStream in = new DataInputStream(fork);
        return new Conditions(in.readBoolean(), in.readLong(), in.readLong(), in.readLong(), in.readLong());
    }

    void write(DataOutputStream out) throws IOException {
        out.writeBoolean(heapGrew);
        out.writeLong(freshBytes);
        out.writeLong(compileMillis);
        out.writeLong(parkedNanos);
        out.writeLong(backgroundNanos);
    }

    public boolean heapGrew() {
        return heapGrew;
    }

    /** Returns how much more memory it held at the end: memory that it touched for the first time. */
    public long freshBytes() {
        return freshBytes;
    }

    public long compileMillis() {
        return compileMillis;
    }

    /** Returns how long the fork was parked before the iteration. */
    public long parkedNanos() {
        return parkedNanos;
    }

    /** Returns the CPU time that the benchmark's own threads took while it was parked. */
    public long backgroundNanos() {
        return backgroundNanos;
    }
}
