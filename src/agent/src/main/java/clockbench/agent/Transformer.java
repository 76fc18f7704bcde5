package clockbench.agent;

import java.lang.instrument.ClassFileTransformer;
import java.nio.charset.StandardCharsets;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which classes are rewritten as they load, and reports those that were named but could not be. */
final class Transformer implements ClassFileTransformer {
    private final Options options;
    private final Log log;
    private final ClassLoader platformLoader = platformLoader();

    Transformer(Options options, Log log) {
        this.options = options;
        this.log = log;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (name == null) {
            return null;
        }
        try {
            Set<Read> reads = options.scope.readsIn(name);
            if (reads.isEmpty() || !mentionsAny(reads, bytes)) {
                return null;
            }
            if (loader == null || loader.equals(platformLoader) || isJdkTool(domain)) {
                return leave(name, "it is in the JDK or on the boot class path");
            }
            return rewrite(loader, name, new Rewriter(bytes, reads));
        } catch (Throwable e) {
            // The JVM would drop it in silence.
            return leave(name, "it could not be rewritten (" + e + ")");
        }
    }

    private byte @Nullable [] rewrite(ClassLoader loader, String name, Rewriter rewriter) {
        if (rewriter.hasSerializableReference) {
            return leave(name, "it has a serializable reference to the clock, which could no longer be deserialized");
        }
        if (rewriter.calls.isEmpty()) {
            return null;
        }
        if (!seesTheClock(loader)) {
            return leave(
                    name,
                    "its class loader, a " + loader.getClass().getName() + ", cannot see "
                            + CoarseTime.class.getName());
        }
        byte[] rewritten = rewriter.toBytes();
        for (Rewriter.Call call : rewriter.calls) {
            options.scope.rewrote(call.read, name);
            if (options.listsCalls) {
                log.say("rewrote " + call.read + " in " + name.replace('/', '.') + "." + call.place);
            }
        }
        return rewritten;
    }

    private byte @Nullable [] leave(String name, String reason) {
        log.say(name.replace('/', '.') + " runs unchanged, because " + reason);
        return null;
    }

    /** A class file names each method that it calls, and its owner, so most classes need no parsing. */
    private static boolean mentionsAny(Set<Read> reads, byte[] bytes) {
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        for (Read read : reads) {
            if (text.contains(read.owner) && text.contains(read.method)) {
                return true;
            }
        }
        return false;
    }

    /** The JVM remembers this answer for the loader, so the rewritten class is sure to get the same one. */
    private static boolean seesTheClock(ClassLoader loader) {
        try {
            return Class.forName(CoarseTime.class.getName(), false, loader) == CoarseTime.class;
        } catch (ClassNotFoundException | LinkageError e) {
            return false;
        }
    }

    /** The JDK's compiler and other tools share the application's class loader. */
    private static boolean isJdkTool(@Nullable ProtectionDomain domain) {
        CodeSource source = domain == null ? null : domain.getCodeSource();
        String location = source == null ? "" : String.valueOf(source.getLocation());
        return location.startsWith("jrt:/jdk.") || location.endsWith("/lib/tools.jar");
    }

    private static ClassLoader platformLoader() {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        while (loader.getParent() != null) {
            loader = loader.getParent();
        }
        return loader;
    }

    /**
     * A named class that is loaded already may hold fine readings, and would see time go back if it were rewritten now.
     * Left alone, it would mix its readings with the coarse ones of the rest of its package. So none may be rewritten.
     */
    Optional<String> whyTooLate(Class<?>[] loaded) {
        for (Class<?> type : loaded) {
            if (!options.scope.readsIn(type.getName()).isEmpty()
                    && type.getClassLoader() != null
                    && !type.getClassLoader().equals(platformLoader)) {
                return Optional.of(type.getName() + " was loaded before it, and a package must not mix two clocks;"
                        + " start without an AOT cache (-XX:AOTCache), and put this -javaagent before any other");
            }
        }
        return Optional.empty();
    }
}
