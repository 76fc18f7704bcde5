package clockbench.clock.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.util.Optional;

/**
 * The parts of {@code java.lang.foreign} that the clocks use. They are reached by reflection, so that a jar built for
 * Java 8 uses them on 22. A handle in a static final field compiles to the same code as a direct call.
 */
public final class Foreign {
    public static final boolean AVAILABLE = JavaVersion.FEATURE >= 22;

    private Foreign() {}

    /** Returns why this JVM can make no downcall, if it cannot. */
    public static Optional<String> downcallProblem() {
        if (!AVAILABLE) {
            return Optional.of("FFM needs JDK 22 or later, and this is JDK " + JavaVersion.FEATURE);
        }
        try {
            linker();
            return Optional.empty();
        } catch (ReflectiveOperationException e) {
            return Optional.of("FFM needs a native linker, and this JVM has none ("
                    + (e instanceof InvocationTargetException ? e.getCause() : e) + ")");
        }
    }

    /**
     * Returns the cheapest way into a C function that returns {@code int64_t}: a critical downcall to its address where
     * this JVM can make one, and otherwise the static native method that wraps it.
     */
    public static MethodHandle cheapest(
            MethodHandles.Lookup caller, Class<?> owner, String jniMethod, long address, Class<?>... parameters) {
        try {
            return downcallProblem().isPresent()
                    ? caller.findStatic(owner, jniMethod, MethodType.methodType(long.class, parameters))
                    : downcall(address, parameters);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot link " + jniMethod, e);
        }
    }

    private static MethodHandle downcall(long address, Class<?>... parameters) throws ReflectiveOperationException {
        Object layouts = Array.newInstance(type("MemoryLayout"), parameters.length);
        for (int i = 0; i < parameters.length; i++) {
            Array.set(layouts, i, layout(parameters[i]));
        }
        Object descriptor = type("FunctionDescriptor")
                .getMethod("of", type("MemoryLayout"), layouts.getClass())
                .invoke(null, layout(long.class), layouts);
        Object options = Array.newInstance(type("Linker$Option"), 1);
        Array.set(
                options,
                0,
                type("Linker$Option").getMethod("critical", boolean.class).invoke(null, false));
        return (MethodHandle) type("Linker")
                .getMethod("downcallHandle", type("MemorySegment"), type("FunctionDescriptor"), options.getClass())
                .invoke(linker(), segmentAt(address), descriptor, options);
    }

    /** Returns a handle that loads an {@code int} or a {@code long} from an absolute address. */
    public static MethodHandle loader(Class<?> primitive) throws ReflectiveOperationException {
        Object allMemory =
                type("MemorySegment").getMethod("reinterpret", long.class).invoke(segmentAt(0), Long.MAX_VALUE);
        // The kernel aligns its fields, so a check would only cost time.
        Object unchecked =
                type("MemoryLayout").getMethod("withByteAlignment", long.class).invoke(layout(primitive), 1L);
        Object access = type("ValueLayout").getMethod("varHandle").invoke(unchecked);
        Class<?> mode = Class.forName("java.lang.invoke.VarHandle$AccessMode");
        MethodHandle get = (MethodHandle) Class.forName("java.lang.invoke.VarHandle")
                .getMethod("toMethodHandle", mode)
                .invoke(access, mode.getField("GET").get(null));
        return MethodHandles.insertArguments(get, 0, allMemory);
    }

    private static Object linker() throws ReflectiveOperationException {
        return type("Linker").getMethod("nativeLinker").invoke(null);
    }

    private static Object segmentAt(long address) throws ReflectiveOperationException {
        return type("MemorySegment").getMethod("ofAddress", long.class).invoke(null, address);
    }

    private static Object layout(Class<?> primitive) throws ReflectiveOperationException {
        return type("ValueLayout")
                .getField(primitive == int.class ? "JAVA_INT" : "JAVA_LONG")
                .get(null);
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName("java.lang.foreign." + name);
    }
}
