package clockbench.measure.suite;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.result.Task;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A team's own JMH benchmarks, in the jar that they built. */
public record BenchmarkJar(Path jar, String jmhVersion, List<Harness.Method> methods) {
    private static final int OLDEST_MINOR = 21;
    private static final int COMPILER_BLACKHOLES_SINCE_MINOR = 34;

    /**
     * What to measure of a jar.
     *
     * @param names methods, whole rows or regular expressions; none means all
     * @param parameters values in place of those that the annotations list
     * @param threads none means each method's own count
     * @param extra further rows, where the jar has their benchmarks
     */
    public record Choice(
            List<String> names, Map<String, List<String>> parameters, List<Integer> threads, List<Task> extra) {}

    public static BenchmarkJar open(Path path) {
        Path jar = path.toAbsolutePath();
        if (jar.toString().contains(File.pathSeparator)) {
            throw new BadInputException(
                    "Java cannot load " + jar + ", since its path holds '" + File.pathSeparator + "'; move it");
        }
        try (JarFile file = new JarFile(jar.toFile());
                HarnessLoader loader = new HarnessLoader(List.of(jar))) {
            // The loader follows a thin jar's Class-Path, as java -jar does.
            Manifest manifest = file.getManifest();
            String thin = manifest != null && manifest.getMainAttributes().containsKey(Attributes.Name.CLASS_PATH)
                    ? ", and keep it beside the jars that its Class-Path names"
                    : "";
            if (loader.findResource("META-INF/BenchmarkList") == null) {
                throw new BadInputException(path
                        + " lists no JMH benchmarks; give the jar that java -jar runs, often target/benchmarks.jar,"
                        + " built with JMH's annotation processor" + thin);
            }
            return new BenchmarkJar(
                    jar, jmhVersion(path, loader, thin), loader.harness().methods());
        } catch (IOException e) {
            throw new BadInputException("cannot read " + path + " as a jar: " + Causes.of(e) + "; check the path");
        } catch (LinkageError | IllegalStateException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new BadInputException("cannot read the list of benchmarks in " + path + " ("
                    + e.getClass().getName() + "); the jar is damaged, so build it again");
        }
    }

    private static String jmhVersion(Path path, ClassLoader loader, String thin) throws IOException {
        Properties properties = new Properties();
        try (InputStream in = loader.getResourceAsStream("jmh.properties")) {
            if (in == null) {
                throw new BadInputException(
                        path + " does not hold JMH itself; give the jar that java -jar runs" + thin);
            }
            properties.load(in);
        }
        String version = properties.getProperty("jmh.version", "");
        if (minorOf(version) < OLDEST_MINOR) {
            throw new BadInputException(path + " was built with JMH " + version
                    + ", whose forks cannot be paused between iterations; build it with 1." + OLDEST_MINOR
                    + " or later");
        }
        return version;
    }

    /** Returns 37 for 1.37, and 0 for what is no version. */
    private static int minorOf(String version) {
        Matcher minor = Pattern.compile("1\\.(\\d{1,4})").matcher(version);
        return minor.lookingAt() ? Integer.parseInt(minor.group(1)) : 0;
    }

    /** {@code notice} is told what is left out. */
    public Suite suite(Choice choice, Consumer<String> notice) {
        List<Workload> workloads = new ArrayList<>(List.of(Workload.of(Workload.EMPTY_BENCHMARK)));
        workloads.addAll(new JarRows(String.valueOf(jar.getFileName()), methods, methods, choice).choose(notice));
        return new Suite(
                Optional.of(jar),
                workloads,
                allowsCompilerBlackholes(),
                !choice.names().isEmpty());
    }

    /**
     * Returns this jar's side of a comparison with another. Both sides name a row alike, and use the same blackhole. A name
     * or parameter in the choice need only be in one of the jars.
     */
    Suite suiteBeside(BenchmarkJar other, Choice choice, Consumer<String> notice) {
        List<Harness.Method> ofBoth =
                Stream.concat(methods.stream(), other.methods.stream()).toList();
        return new Suite(
                Optional.of(jar),
                new JarRows(String.valueOf(jar.getFileName()), methods, ofBoth, choice).choose(notice),
                allowsCompilerBlackholes() && other.allowsCompilerBlackholes(),
                !choice.names().isEmpty());
    }

    private boolean allowsCompilerBlackholes() {
        return minorOf(jmhVersion) >= COMPILER_BLACKHOLES_SINCE_MINOR;
    }
}
