package clockbench.turn;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** What a fork saw of itself during one iteration. */
public final class Conditions {
    private final boolean heapGrew;
    private final long freshBytes;
    private final long compileMillis;

    public Conditions(boolean heapGrew, long freshBytes, long compileMillis) {
        this.heapGrew = heapGrew;
        this.freshBytes = freshBytes;
        this.compileMillis = compileMillis;
    }

    public static Conditions read(InputStream fork) throws IOException {
        DataInputStream in = new DataInputStream(fork);
        return new Conditions(in.readBoolean(), in.readLong(), in.readLong());
    }

    void write(DataOutputStream out) throws IOException {
        out.writeBoolean(heapGrew);
        out.writeLong(freshBytes);
        out.writeLong(compileMillis);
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
}
