package clockbench.gate;

import clockbench.hook.Footprint;
import clockbench.host.Boot;
import clockbench.host.Host;
import clockbench.io.Child;
import clockbench.io.TextFile;
import clockbench.jvm.Jvm;
import clockbench.jvm.Redaction;
import clockbench.measure.Request;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * All that a measurement depends on: the boot, the machine, the JVMs' options, and every file that a fork loads.
 *
 * @param digest of all that; empty where something cannot be watched
 * @param doubt what that is, as a clause
 */
record Circumstances(String digest, String doubt) {
    private static final Duration LIMIT = Duration.ofMinutes(1);

    static Circumstances of(List<Request> requests, Optional<Boot> boot) {
        List<Circumstances> each =
                requests.stream().map(request -> of(request, boot)).toList();
        return each.stream()
                .filter(one -> one.digest.isEmpty())
                .findFirst()
                .orElseGet(() -> new Circumstances(TextFile.digest(each.toString()), ""));
    }

    private static Circumstances of(Request request, Optional<Boot> boot) {
        if (boot.isEmpty()) {
            return inDoubt("only on Linux can a reboot be seen");
        }
        // Any other option may name a file, or hold a password that could be guessed from a digest.
        List<String> options = optionsOf(request);
        for (String option : options) {
            if (!Redaction.isPlain(option)) {
                return inDoubt("what the JVM option " + Redaction.ofArgument(option) + " stands for may have changed");
            }
        }
        List<Object> parts = new ArrayList<>(List.of(boot.get().id(), request.label(), request.machine(), options));
        try {
            Set<Path> files = new TreeSet<>();
            for (Jvm jvm : request.jvms()) {
                List<String> footprint = footprint(jvm);
                parts.add(List.of(footprint, jvm.preload()));
                footprint.stream().filter(line -> line.startsWith("/")).forEach(line -> files.add(Path.of(line)));
                files.add(Path.of(jvm.executable()));
            }
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                    .forEach(entry -> files.add(Path.of(entry)));
            Set<Path> jars = new TreeSet<>();
            if (request.suite().jar().isPresent()) {
                addWithItsClassPath(request.suite().jar().get(), jars);
            }
            files.addAll(jars);
            for (Path file : files) {
                parts.add(stamp(file));
            }
            return new Circumstances(TextFile.digest(parts.toString()), "");
        } catch (IOException | IllegalArgumentException e) {
            return inDoubt(
                    "not all that the JVM loads can be watched, as with a folder or a URL on a jar's Class-Path");
        }
    }

    private static Circumstances inDoubt(String why) {
        return new Circumstances("", why);
    }

    static List<String> optionsOf(Request request) {
        return Stream.concat(
                        request.jvms().stream().flatMap(jvm -> jvm.options().all().stream()),
                        request.suite().workloads().stream()
                                .flatMap(workload -> workload.method().jvmArguments().stream())
                                .distinct())
                .toList();
    }

    private static List<String> footprint(Jvm jvm) throws IOException {
        Child.Ended ended = Jvm.run(jvm.process(Footprint.class, List.of()), jvm.executable(), LIMIT);
        if (ended.status() != 0) {
            throw new IOException("status " + ended.status());
        }
        return ended.output().lines().distinct().sorted().toList();
    }

    /** An entry that is absent counts too, since it may appear. A folder cannot be opened as a jar. */
    private static void addWithItsClassPath(Path jar, Set<Path> jars) throws IOException {
        if (!jars.add(Files.exists(jar) ? jar.toRealPath() : jar) || !Files.exists(jar)) {
            return;
        }
        try (JarFile file = new JarFile(jar.toFile())) {
            String entries = Optional.ofNullable(file.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH))
                    .orElse("");
            if (!entries.matches("[\\w\\s./+-]*")) {
                throw new IOException("a URL");
            }
            for (String entry : Host.words(entries)) {
                addWithItsClassPath(jar.toRealPath().resolveSibling(entry), jars);
            }
        }
    }

    /** A copy can keep a file's size and date, but not the time at which its inode changed. */
    private static String stamp(Path file) throws IOException {
        return file + " "
                + (Files.exists(file) ? new TreeMap<>(Files.readAttributes(file, "unix:ino,ctime,size")) : "");
    }
}
