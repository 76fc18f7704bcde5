package clockbench.jvm;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The options of a measured JVM. The variables that every JVM reads may be a running service's, and name its log files,
 * its agents and its memory, so only what is listed here is inherited from them.
 *
 * @param typed those of {@code --jvm-arg}, which may be anything, and win
 * @param leftOut the rest of the variables' options
 */
public record JvmOptions(List<String> inherited, List<String> typed, List<String> leftOut) {
    /** In the order in which a JVM applies them. */
    static final List<String> VARIABLES = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    /** The launcher renames the variables, so that our own JVM does not obey them. */
    static final String RENAMED = "CLOCKBENCH_MEASURED_";

    private static final int READS_LAUNCHER_VARIABLE_SINCE = 9;

    static final Pattern COLLECTOR_AND_COMPILER = Pattern.compile(String.join(
            "|",
            "-XX:[-+](Use(Serial|Parallel|ParallelOld|ParNew|ConcMarkSweep|G1|Z|Shenandoah)GC|ZGenerational)",
            "-XX:ShenandoahGCMode=\\w+|-Xgcpolicy:\\w+",
            "-XX:[-+](TieredCompilation|EnableJVMCI|UseJVMCICompiler|UseGraalJIT)|-XX:TieredStopAtLevel=\\d",
            "-X(int|comp|mixed)|-server|-client",
            "-XX:\\+UnlockExperimentalVMOptions"));

    /** What a team's own code may need as well. A property of {@code com.sun.management} makes the JVM load an agent. */
    static final Pattern APPLICATION = Pattern.compile(String.join(
            "|",
            COLLECTOR_AND_COMPILER.pattern(),
            "(-Xm[sxn]|-XX:((Max|Min|Initial|SoftMax)(HeapSize|RAM(Percentage|Fraction)?)|(Max)?NewSize)=)[\\d.]+\\w?",
            OptionText.MODULE_OPTION + "=.*|--enable-preview",
            "(?s:-D(?!com\\.sun\\.management).*)"));

    static JvmOptions of(List<String> typed, Pattern inheritable, int feature, Map<String, String> environment) {
        List<String> found = OptionText.unfolded(VARIABLES.stream()
                .filter(name -> feature >= READS_LAUNCHER_VARIABLE_SINCE || !name.startsWith("JDK_"))
                .flatMap(name -> Stream.of(name, RENAMED + name))
                .flatMap(name -> OptionText.ofVariable(environment.getOrDefault(name, "")).stream())
                .toList());
        Predicate<String> safe = inheritable.asMatchPredicate().and(option -> !namesAPlace(option));
        return new JvmOptions(
                found.stream().filter(safe).toList(),
                OptionText.unfolded(typed),
                found.stream().filter(safe.negate()).toList());
    }

    /** A property that names a path or a URL leads a team's code to the service's own logs, which it may rotate, or its database. */
    private static boolean namesAPlace(String option) {
        return option.startsWith("-D")
                && Stream.of(option.split("[=:,;\\s]+"))
                        .skip(1)
                        .anyMatch(part -> part.matches("~?[/\\\\].+")
                                || (part.matches("[^/\\\\].*") && new File(part.split("[/\\\\]", 2)[0]).exists()));
    }

    /** Keeps the environment's options, and the preload library, from a JVM that the builder starts. */
    public static ProcessBuilder isolate(ProcessBuilder builder) {
        builder.environment().keySet().removeAll(VARIABLES);
        builder.environment().put(Preload.SWITCH, Preload.OFF);
        return builder;
    }

    /** Returns those that reach the JVM, with what any file of options holds in its place. */
    public List<String> all() {
        return Stream.concat(inherited.stream(), typed.stream()).toList();
    }

    JvmOptions without(String pattern) {
        return new JvmOptions(without(inherited, pattern), without(typed, pattern), leftOut);
    }

    private static List<String> without(List<String> options, String pattern) {
        return options.stream().filter(option -> !option.matches(pattern)).toList();
    }

    boolean choose(String pattern) {
        return all().stream().anyMatch(option -> option.matches(pattern));
    }

    Optional<String> leftOutInWords() {
        return leftOut.isEmpty()
                ? Optional.empty()
                : Optional.of("Left out of the environment's JVM options (--jvm-arg passes any): "
                        + Redaction.ofArguments(leftOut).replaceAll("[=:]HIDDEN", ""));
    }
}
