package clockbench.clock.internal;

import java.util.Optional;

/** The library's own module, by reflection, since Java 8 has none. */
public final class Modules {
    private Modules() {}

    /** Is empty on the class path. */
    static Optional<String> ownName() {
        try {
            Object own = moduleOf(Modules.class);
            return Optional.ofNullable(
                    (String) own.getClass().getMethod("getName").invoke(own));
        } catch (ReflectiveOperationException e) {
            return Optional.empty();
        }
    }

    /** Lets the library call an optional dependency, whether that is on the module path or the class path. */
    public static void read(String className) throws ReflectiveOperationException {
        if (ownName().isPresent()) {
            Object own = moduleOf(Modules.class);
            Object other = moduleOf(Class.forName(className, false, Modules.class.getClassLoader()));
            own.getClass().getMethod("addReads", own.getClass()).invoke(own, other);
        }
    }

    private static Object moduleOf(Class<?> type) throws ReflectiveOperationException {
        return Class.class.getMethod("getModule").invoke(type);
    }
}
