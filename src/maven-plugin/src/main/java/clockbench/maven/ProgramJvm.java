package clockbench.maven;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a JVM that can run the program, which may have to be newer than Maven's or the one under test. */
final class ProgramJvm {
    private static final int OLDEST = 17;
    private static final Pattern FEATURE = Pattern.compile("\"(?:1\\.)?(\\d{1,3}).*");
    private static final Pattern HOME_VARIABLE = Pattern.compile("JAVA_HOME.*|(JAVA|JDK)_?\\d*_HOME");

    private ProgramJvm() {}

    /** Takes a java executable or a JDK's folder. One that does not say its version is given the benefit of the doubt. */
    static Path named(Path path) {
        Path java = Files.isDirectory(path) ? executableIn(path) : path;
        if (!Files.isExecutable(java)) {
            throw new CannotCheckException(
                    "clockbench.programJvm must name a java executable or a JDK's folder, not " + path);
        }
        Optional<Integer> feature = featureOf(java);
        if (feature.isPresent() && feature.get() < OLDEST) {
            throw new CannotCheckException(
                    "clockbench.programJvm names Java " + feature.get() + "; name one of " + OLDEST + " or later");
        }
        return java;
    }

    static Path firstOf(List<Path> executables) {
        return executables.stream()
                .filter(java -> Files.isExecutable(java) && featureOf(java).orElse(0) >= OLDEST)
                .findFirst()
                .orElseThrow(() -> new CannotRunException("the program needs Java " + OLDEST
                        + " or later, and none was found; install one, and name it with -Dclockbench.programJvm=FOLDER"
                        + " or in toolchains.xml. Your project's own JVM is still the one measured"));
    }

    /** Returns where CI runners, package managers and SDKMAN put their JVMs, whether or not any is there. */
    static List<Path> usualPlaces(Map<String, String> environment, String userHome) {
        List<File> homes = new ArrayList<>();
        new TreeMap<>(environment).forEach((name, value) -> {
            if (HOME_VARIABLE.matcher(name).matches()) {
                homes.add(new File(value));
            }
        });
        for (String folder : Arrays.asList(
                "/usr/lib/jvm", "/usr/java", "/opt/java", userHome + "/.sdkman/candidates/java", userHome + "/.jdks")) {
            File[] children = new File(folder).listFiles();
            if (children != null) {
                Arrays.sort(children);
                homes.addAll(Arrays.asList(children));
            }
        }
        List<Path> executables = new ArrayList<>();
        Pattern.compile(File.pathSeparator)
                .splitAsStream(environment.getOrDefault("PATH", ""))
                .forEach(folder -> executables.add(new File(folder, "java").toPath()));
        homes.forEach(home -> executables.add(executableIn(home.toPath())));
        return executables;
    }

    static Path executableIn(Path home) {
        return home.resolve("bin").resolve(File.separatorChar == '\\' ? "java.exe" : "java");
    }

    /** Reads the JDK's release file, which is much quicker than starting it. */
    static Optional<Integer> featureOf(Path java) {
        Properties release = new Properties();
        try (InputStream in =
                Files.newInputStream(java.toRealPath().resolve("../../release").normalize())) {
            release.load(in);
        } catch (IOException e) {
            return Optional.empty();
        }
        Matcher version = FEATURE.matcher(release.getProperty("JAVA_VERSION", ""));
        return version.matches() ? Optional.of(Integer.parseInt(version.group(1))) : Optional.empty();
    }
}
