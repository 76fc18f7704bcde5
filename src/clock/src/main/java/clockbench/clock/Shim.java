package clockbench.clock;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.jspecify.annotations.Nullable;

/** Loads the native library, and declares what the clocks need of it. Call {@link #require} before any native. */
final class Shim {
    private static final @Nullable String PROBLEM = load();

    private Shim() {}

    static void require() {
        if (PROBLEM != null) {
            throw new ClockUnavailableException(PROBLEM);
        }
    }

    static void requireSupportedPlatform() {
        String os = System.getProperty("os.name");
        if (!"Linux".equals(os)) {
            throw new ClockUnavailableException("this clock needs Linux, and the system is " + os);
        }
        if ("32".equals(System.getProperty("sun.arch.data.model"))) {
            throw new ClockUnavailableException("this clock needs a 64-bit JVM");
        }
    }

    private static @Nullable String load() {
        String arch = System.getProperty("os.arch").replace("amd64", "x86_64");
        Path folder = Paths.get(System.getProperty("clockbench.tmpdir", System.getProperty("java.io.tmpdir")));
        try (InputStream packed = Shim.class.getResourceAsStream("native/linux-" + arch + "/libclockbench.so")) {
            requireSupportedPlatform();
            if (packed == null) {
                return "this jar has no JNI library for " + arch
                        + "; build it with a C compiler for that processor installed (x86_64 and aarch64 are supported)";
            }
            Path file = Files.createTempFile(folder, "libclockbench", ".so");
            try {
                copy(packed, file);
                System.load(file.toAbsolutePath().toString());
            } finally {
                Files.delete(file);
            }
            return null;
        } catch (ClockUnavailableException e) {
            return e.getMessage();
        } catch (RuntimeException e) {
            return "native access is denied (" + e + "); start Java with --enable-native-access=ALL-UNNAMED";
        } catch (IOException | UnsatisfiedLinkError e) {
            return "the JNI library did not load from the temporary folder, which may be noexec, full or read-only;"
                    + " name another with TMPDIR or -Dclockbench.tmpdir=DIR";
        }
    }

    /** Not Files.copy, which would delete the private file and make another that others could race for. */
    private static void copy(InputStream packed, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            byte[] buffer = new byte[8192];
            for (int count = packed.read(buffer); count > 0; count = packed.read(buffer)) {
                out.write(buffer, 0, count);
            }
        }
    }

    /** Calls {@code clock_gettime}. */
    static native long readNanos(int clockId);

    /** Calls {@code clock_getres}. */
    static native long resolutionNanos(int clockId);

    /** Scales the CPU's counter by the data page's fields at these addresses, or gives {@link PageReads#FAILED}. */
    static native long counterNanos(long head, long scale, long entry, int ordered);

    /** Returns a plain C function that does what {@link #readNanos} does, for a downcall. */
    static native long readNanosAddress();

    /** Likewise for {@link #counterNanos}. */
    static native long counterNanosAddress();

    static native int pageSize();

    /** Tells whether a load from the address would succeed, without risking a signal. */
    static native boolean isReadable(long address);
}
