package clockbench.jvm;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The options that the user means for the measured JVM: those of the command line, and those of the variables that every
 * JVM reads. The launcher renames the variables, so that our own JVM does not obey them.
 *
 * @param all in the order in which a JVM applies them
 * @param before those of the renamed variables that come before the typed ones, and {@code after} those that come after
 * @param leftOut those that open a fixed port, for which forks that are alive together would fight
 */
public record JvmOptions(
        List<String> all, List<String> before, List<String> typed, List<String> after, List<String> leftOut) {
    private static final String RENAMED = "CLOCKBENCH_MEASURED_";
    private static final Pattern WORD = Pattern.compile("(?:[^\\s\"']++|\"[^\"]*\"|'[^']*')+");
    private static final Pattern OPENS_A_PORT =
            Pattern.compile("-(agentlib:jdwp|Xrunjdwp|Dcom\\.sun\\.management\\.jmxremote).*");
    private static final int READS_LAUNCHER_VARIABLE_SINCE = 9;

    static JvmOptions of(List<String> typed, int feature, Map<String, String> environment) {
        List<String> first = feature >= READS_LAUNCHER_VARIABLE_SINCE
                ? List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")
                : List.of("JAVA_TOOL_OPTIONS");
        List<String> last = List.of("_JAVA_OPTIONS");
        List<String> both = List.of("", RENAMED);
        JvmOptions options = new JvmOptions(
                Stream.of(words(first, both, environment), typed, words(last, both, environment))
                        .flatMap(List::stream)
                        .toList(),
                words(first, List.of(RENAMED), environment),
                typed,
                words(last, List.of(RENAMED), environment),
                List.of());
        return options.leavingOut(options.passed().stream()
                .filter(OPENS_A_PORT.asMatchPredicate())
                .toList());
    }

    /** Keeps the environment's options, and the preload library, from a JVM that the builder starts. */
    public static ProcessBuilder isolate(ProcessBuilder builder) {
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        builder.environment().put(Preload.SWITCH, Preload.OFF);
        return builder;
    }

    /** Returns those that a JVM which we start will not find in its environment. */
    public List<String> passed() {
        return Stream.of(before, typed, after).flatMap(List::stream).toList();
    }

    /** A JVM splits a variable at white space, except within quotes. */
    private static List<String> words(List<String> variables, List<String> prefixes, Map<String, String> environment) {
        return variables.stream()
                .flatMap(name -> prefixes.stream().map(prefix -> environment.getOrDefault(prefix + name, "")))
                .flatMap(value -> WORD.matcher(value).results())
                .map(word -> word.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"))
                .toList();
    }

    private static List<String> without(List<String> options, List<String> leftOut) {
        return options.stream().filter(option -> !leftOut.contains(option)).toList();
    }

    JvmOptions leavingOut(List<String> dropped) {
        return new JvmOptions(
                without(all, dropped),
                without(before, dropped),
                without(typed, dropped),
                without(after, dropped),
                Stream.concat(leftOut.stream(), dropped.stream()).toList());
    }

    boolean choose(String pattern) {
        return all.stream().anyMatch(option -> option.matches(pattern));
    }

    public Optional<String> leftOutInWords() {
        return leftOut.isEmpty()
                ? Optional.empty()
                : Optional.of("Left out of the measured JVM's options, since its forks cannot share a port: "
                        + leftOut.stream()
                                .map(option -> Redaction.ofArgument(option).replaceFirst("=.*", ""))
                                .collect(Collectors.joining(" ")));
    }
}
