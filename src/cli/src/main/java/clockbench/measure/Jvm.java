package clockbench.measure;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The JVM under test.
 *
 * @param feature its major version
 * @param userArguments what the user asked for, which wins over our own options
 */
public record Jvm(String executable, int feature, String version, List<String> userArguments) {
    /** JMH 1.37 uses Unsafe. JDK 24 warns of that, and JDKs before 23 reject this option. */
    public static final String ALLOW_UNSAFE = "--sun-misc-unsafe-memory-access=allow";

    public static final int ALLOW_UNSAFE_SINCE = 23;

    private static final int OLDEST = 17;

    public Jvm {
        userArguments = List.copyOf(userArguments);
    }

    public static Jvm current() {
        return new Jvm(
                org.openjdk.jmh.util.Utils.getCurrentJvm(),
                Runtime.version().feature(),
                System.getProperty("java.runtime.version"),
                List.of());
    }

    /** Starts another JVM once, to learn its version. */
    public static Jvm at(String executable, List<String> userArguments) {
        Child.Ended ended;
        try {
            ended = Child.run(
                    new ProcessBuilder(executable, "-XshowSettings:properties", "-version").redirectErrorStream(true));
        } catch (IOException e) {
            throw new BadInputException("cannot run " + executable + "; name a java executable, such as JDK/bin/java");
        }
        Matcher version = Pattern.compile("java\\.runtime\\.version = ((?:1\\.)?(\\d+)\\S*)")
                .matcher(ended.output());
        if (!version.find()) {
            throw new BadInputException(executable + " is not a JVM; name a java executable, such as JDK/bin/java");
        }
        int feature = Integer.parseInt(version.group(2));
        if (feature < OLDEST) {
            throw new BadInputException(executable + " is Java " + feature
                    + ", and JVMs older than 17 cannot be measured; name one of 17 or later");
        }
        return new Jvm(executable, feature, version.group(1), userArguments);
    }

    public Jvm with(List<String> arguments) {
        return new Jvm(executable, feature, version, arguments);
    }

    /** Refuses the user's options if the JVM does. */
    public void requireStarts() {
        if (userArguments.isEmpty()) {
            return;
        }
        try {
            Child.Ended ended = Child.run(new ProcessBuilder(command(List.of("-version"))).redirectErrorStream(true));
            if (ended.status() != 0) {
                throw new BadInputException("the JVM does not start with --jvm-arg " + String.join(" ", userArguments)
                        + ": " + ended.output().lines().limit(2).collect(Collectors.joining(" ")));
            }
        } catch (IOException e) {
            throw new WorkFailedException("cannot run " + executable + ": " + Causes.of(e), e);
        }
    }

    /** Returns the options that a fork needs, less those that would clash with the user's. */
    public List<String> ownArguments() {
        String temporary = System.getProperty("java.io.tmpdir");
        // JNA would otherwise leave a folder in the user's home, which may be noexec besides.
        List<String> arguments = new ArrayList<>(List.of(
                "--enable-native-access=ALL-UNNAMED", "-Djava.io.tmpdir=" + temporary, "-Djna.tmpdir=" + temporary));
        if (feature >= ALLOW_UNSAFE_SINCE) {
            arguments.add(ALLOW_UNSAFE);
        }
        // In a heap that is still growing, Instant.now is billed for page faults.
        if (userArguments.stream()
                .noneMatch(argument -> argument.matches("-Xm[sx].*|-XX:(Max|Min|Initial)(Heap|RAM).*"))) {
            arguments.addAll(List.of("-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch"));
        }
        return arguments;
    }

    List<String> arguments() {
        return Stream.concat(ownArguments().stream(), userArguments.stream()).toList();
    }

    List<String> command(List<String> rest) {
        return Stream.of(List.of(executable), arguments(), rest)
                .flatMap(List::stream)
                .toList();
    }
}
