package clockbench.clock;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/** Loads from absolute addresses. A ByteBuffer would be simpler, but its checks more than double a clock's cost. */
final class RawMemory {
    private static final MethodHandle INT = loader(int.class, "getInt");
    private static final MethodHandle LONG = loader(long.class, "getLong");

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

    /** Our handles declare no checked exception, so what arrives here is the JVM's own, and passes unchanged. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return (RuntimeException) thrown;
    }

    private static MethodHandle loader(Class<?> primitive, String unsafeMethod) {
        try {
            if (Foreign.AVAILABLE) {
                return Foreign.loader(primitive);
            }
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            Field instance = unsafe.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            return MethodHandles.lookup()
                    .findVirtual(unsafe, unsafeMethod, MethodType.methodType(primitive, long.class))
                    .bindTo(instance.get(null));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JVM offers neither java.lang.foreign nor the jdk.unsupported module", e);
        }
    }
}
