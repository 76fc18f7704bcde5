package clockbench.measure.suite;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Loads a JMH apart from the program. A fork speaks only to its own version of JMH, and JMH keeps its blackhole mode in a
 * static field, so each run has a loader of its own.
 */
public final class HarnessLoader extends URLClassLoader {
    private static final ClassLoader PROGRAM = HarnessLoader.class.getClassLoader();
    private static final String HARNESS = "clockbench.measure.jmh.JmhHarness";

    /** These must link against this loader's JMH. */
    private static final Pattern BESIDE_JMH = Pattern.compile("clockbench\\.(measure\\.jmh|turn)\\..*");

    /** These are how the harness and the program talk. */
    private static final Pattern SHARED = Pattern.compile("clockbench\\.(measure|result)\\..*");

    public HarnessLoader(List<Path> classPath) {
        super(classPath.stream().map(HarnessLoader::url).toArray(URL[]::new), getPlatformClassLoader());
    }

    public Harness harness() {
        try {
            return loadClass(HARNESS).asSubclass(Harness.class).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the program's jar is damaged", e);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!BESIDE_JMH.matcher(name).matches()) {
            return SHARED.matcher(name).matches() ? PROGRAM.loadClass(name) : super.findClass(name);
        }
        try (InputStream in = PROGRAM.getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = in.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static URL url(Path entry) {
        try {
            return entry.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
