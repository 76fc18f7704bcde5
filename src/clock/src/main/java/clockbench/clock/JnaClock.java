package clockbench.clock;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The coarse clocks through JNA's direct mapping. It calls libc itself, so it works without the shim. */
final class JnaClock implements ClockPair {
    private static final ThreadLocal<Timespec> TIMESPEC = ThreadLocal.withInitial(Timespec::new);

    static {
        Native.register(Libc.class, com.sun.jna.Platform.C_LIBRARY_NAME);
    }

    @Override
    public long epochNanos() {
        return read(REALTIME_COARSE);
    }

    @Override
    public long monotonicNanos() {
        return read(MONOTONIC_COARSE);
    }

    @Override
    public Mechanism mechanism() {
        return Mechanism.JNA;
    }

    @Override
    public long resolutionNanos() {
        Timespec timespec = TIMESPEC.get();
        return timespec.nanos(Libc.clock_getres(MONOTONIC_COARSE, timespec.address));
    }

    private static long read(int clockId) {
        Timespec timespec = TIMESPEC.get();
        return timespec.nanos(Libc.clock_gettime(clockId, timespec.address));
    }

    /** Passed as a number and read as a buffer: a JNA Pointer would cost more crossings on both ways. */
    private static final class Timespec {
        final ByteBuffer memory = ByteBuffer.allocateDirect(16).order(ByteOrder.nativeOrder());
        final long address = Pointer.nativeValue(Native.getDirectBufferPointer(memory));

        long nanos(int status) {
            return status == 0 ? memory.getLong(0) * NANOS_PER_SECOND + memory.getLong(8) : -1;
        }
    }

    private static final class Libc {
        static native int clock_gettime(int clockId, long timespec);

        static native int clock_getres(int clockId, long timespec);
    }
}
