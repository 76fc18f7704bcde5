package clockbench.clock;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** The shim's reads by this JDK's cheapest crossing: a critical downcall from 22, else JNI. Load the shim first. */
final class NativeReads {
    private static final MethodHandle CLOCK = cheapest("readNanos", Shim.readNanosAddress(), int.class);
    private static final MethodHandle COUNTER =
            cheapest("counterNanos", Shim.counterNanosAddress(), long.class, long.class, long.class, int.class);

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
            return (long) COUNTER.invokeExact(head, scale, entry, ordered ? 1 : 0);
        } catch (Throwable e) {
            throw RawMemory.unchecked(e);
        }
    }

    private static MethodHandle cheapest(String jniMethod, long address, Class<?>... parameters) {
        try {
            return Foreign.AVAILABLE
                    ? Foreign.downcall(address, parameters)
                    : MethodHandles.lookup()
                            .findStatic(Shim.class, jniMethod, MethodType.methodType(long.class, parameters));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot link " + jniMethod, e);
        }
    }
}
