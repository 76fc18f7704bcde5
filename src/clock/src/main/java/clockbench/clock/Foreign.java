package clockbench.clock;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;

/**
 * The parts of {@code java.lang.foreign} that the clocks use. They are reached by reflection, so that a jar built for
 * Java 8 uses them on 22. A handle in a static final field compiles to the same code as a direct call.
 */
final class Foreign {
    static final boolean AVAILABLE = JavaVersion.FEATURE >= 22;

    private Foreign() {}

    /** Returns a critical downcall to a C function that returns {@code int64_t}. */
    static MethodHandle downcall(long address, Class<?>... parameters) throws ReflectiveOperationException {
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
        Object linker = type("Linker").getMethod("nativeLinker").invoke(null);
        return (MethodHandle) type("Linker")
                .getMethod("downcallHandle", type("MemorySegment"), type("FunctionDescriptor"), options.getClass())
                .invoke(linker, segmentAt(address), descriptor, options);
    }

    /** Returns a handle that loads an {@code int} or a {@code long} from an absolute address. */
    static MethodHandle loader(Class<?> primitive) throws ReflectiveOperationException {
        Object allMemory =
                type("MemorySegment").getMethod("reinterpret", long.class).invoke(segmentAt(0), Long.MAX_VALUE);
        Object access = type("ValueLayout").getMethod("varHandle").invoke(layout(primitive));
        Class<?> mode = Class.forName("java.lang.invoke.VarHandle$AccessMode");
        MethodHandle get = (MethodHandle) Class.forName("java.lang.invoke.VarHandle")
                .getMethod("toMethodHandle", mode)
                .invoke(access, mode.getField("GET").get(null));
        return MethodHandles.insertArguments(get, 0, allMemory);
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
