package clockbench.turn;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** What a fork saw of itself during one turn. */
public final class Conditions {
    private final double runningShare;
    private final boolean heapGrew;
    private final long freshBytes;
    private final long compileMillis;

    public Conditions(double runningShare, boolean heapGrew, long freshBytes, long compileMillis) {
        this.runningShare = runningShare;
        this.heapGrew = heapGrew;
        this.freshBytes = freshBytes;
        this.compileMillis = compileMillis;
    }

    public static Conditions read(InputStream fork) throws IOException {
        DataInputStream in = new DataInputStream(fork);
        return new Conditions(in.readDouble(), in.readBoolean(), in.readLong(), in.readLong());
    }

    void write(DataOutputStream out) throws IOException {
        out.writeDouble(runningShare);
        out.writeBoolean(heapGrew);
        out.writeLong(freshBytes);
        out.writeLong(compileMillis);
    }

    /** Returns the share of the turn for which its threads were running. */
    public double runningShare() {
        return runningShare;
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
