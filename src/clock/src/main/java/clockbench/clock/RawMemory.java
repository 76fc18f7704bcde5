package clockbench.clock;

import clockbench.clock.internal.Foreign;
import clockbench.clock.internal.JavaVersion;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/** Loads from absolute addresses. A ByteBuffer would be simpler, but its checks more than double a clock's cost. */
final class RawMemory {
    private static final MethodHandle INT = loader(int.class, "getInt");
    private static final MethodHandle LONG = loader(long.class, "getLong");
    private static final MethodHandle FENCE = fence();

    private RawMemory() {}

    static int getInt(long address) {
        try {
            return (int) INT.invokeExact(address);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static long getLong(long address) {
        try {
            return (long) LONG.invokeExact(address);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** Keeps earlier loads before later ones. */
    static void loadFence() {
        try {
            FENCE.invokeExact();
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** Our handles declare no checked exception, so what arrives here is the JVM's own, and passes unchanged. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error) {
            throw (Error) thrown;
        }
        return (RuntimeException) thrown;
    }

    private static MethodHandle loader(Class<?> primitive, String unsafeMethod) {
        try {
            return Foreign.AVAILABLE
                    ? Foreign.loader(primitive)
                    : unsafe(unsafeMethod, MethodType.methodType(primitive, long.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JVM offers neither java.lang.foreign nor the jdk.unsupported module", e);
        }
    }

    private static MethodHandle fence() {
        MethodType type = MethodType.methodType(void.class);
        try {
            return JavaVersion.FEATURE < 9
                    ? unsafe("loadFence", type)
                    : MethodHandles.lookup()
                            .findStatic(Class.forName("java.lang.invoke.VarHandle"), "acquireFence", type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JVM offers no load fence", e);
        }
    }

    private static MethodHandle unsafe(String method, MethodType type) throws ReflectiveOperationException {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        Field instance = unsafe.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        return MethodHandles.lookup().findVirtual(unsafe, method, type).bindTo(instance.get(null));
    }
}
