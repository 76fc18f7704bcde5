package clockbench.clock;

import clockbench.clock.internal.Foreign;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** The shim's reads by this JVM's cheapest crossing: a critical downcall where it has one, else JNI. Load the shim first. */
final class NativeReads {
    private static final MethodHandle CLOCK =
            Foreign.cheapest(MethodHandles.lookup(), Shim.class, "readNanos", Shim.readNanosAddress(), int.class);
    private static final MethodHandle COUNTER = counter("counterNanos", Shim.counterNanosAddress());
    private static final MethodHandle ORDERED = counter("orderedCounterNanos", Shim.orderedCounterNanosAddress());

    private NativeReads() {}

    static long clockNanos(int clockId) {
        try {
            return (long) CLOCK.invokeExact(clockId);
        } catch (Throwable e) {
            throw RawMemory.unchecked(e);
        }
    }

    static long counterNanos(long head, long scale, long entry, boolean ordered) {
        try {
            return ordered
                    ? (long) ORDERED.invokeExact(head, scale, entry)
                    : (long) COUNTER.invokeExact(head, scale, entry);
        } catch (Throwable e) {
            throw RawMemory.unchecked(e);
        }
    }

    private static MethodHandle counter(String jniMethod, long address) {
        return Foreign.cheapest(
                MethodHandles.lookup(), Shim.class, jniMethod, address, long.class, long.class, long.class);
    }
}
