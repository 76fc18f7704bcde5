package clockbench.measure.suite;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Loads a JMH apart from the program. A fork speaks only to its own version of JMH, and JMH keeps its blackhole mode in a
 * static field, so each run has a loader of its own.
 */
public final class HarnessLoader extends URLClassLoader {
    private static final ClassLoader PROGRAM = HarnessLoader.class.getClassLoader();
    private static final String HARNESS = "clockbench.measure.jmh.JmhHarness";

    /** These must link against this loader's JMH. */
    private static final Pattern BESIDE_JMH = Pattern.compile("clockbench\\.(measure\\.jmh|hook)\\..*");

    /** These are how the harness and the program talk. */
    private static final Pattern SHARED =
            Pattern.compile("clockbench\\.((measure\\.suite|result)\\..*|hook\\.CpuUse(\\$.*)?)");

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

    /** Returns the class files in the folder that holds the given one, by their paths in the jar; none if it is missing. */
    public Map<String, byte[]> packageOf(String classFile) throws IOException {
        URL found = findResource(classFile);
        String folder = classFile.substring(0, classFile.lastIndexOf('/') + 1);
        try {
            if (found != null && found.openConnection() instanceof JarURLConnection inJar) {
                try (FileSystem jar =
                        FileSystems.newFileSystem(Path.of(inJar.getJarFileURL().toURI()))) {
                    return classesIn(jar.getPath(folder), folder);
                }
            }
            return found == null ? Map.of() : classesIn(Path.of(found.toURI()).resolveSibling(""), folder);
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }

    private static Map<String, byte[]> classesIn(Path folder, String prefix) throws IOException {
        Map<String, byte[]> classes = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.class")) {
            for (Path file : files) {
                classes.put(prefix + file.getFileName(), Files.readAllBytes(file));
            }
        }
        return classes;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (SHARED.matcher(name).matches()) {
            return PROGRAM.loadClass(name);
        }
        if (!BESIDE_JMH.matcher(name).matches()) {
            return super.findClass(name);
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
