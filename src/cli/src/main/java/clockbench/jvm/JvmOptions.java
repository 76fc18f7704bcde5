package clockbench.jvm;

import java.util.ArrayList;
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
    static final List<String> VARIABLES = List.of(
            "JAVA_TOOL_OPTIONS", "OPENJ9_JAVA_OPTIONS", "IBM_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    /** The launcher renames the variables, so that our own JVM does not obey them. */
    static final String RENAMED = "CLOCKBENCH_MEASURED_";

    private static final int READS_LAUNCHER_VARIABLE_SINCE = 9;

    /**
     * These say which of the processor's features to use. Some JVMs crash without one, such as -XX:UseSVE=0 in a container
     * on Apple's M4. scripts/clockbench and the Maven plugin's Program have the same list.
     */
    static final Pattern PROCESSOR_SWITCH = Pattern.compile(
            "-XX:((Use(SVE|AVX|SSE)|MaxVectorSize)=[0-9]+|[-+]Use(AES|SHA|FMA|CLMUL|LSE|CRC32|APX|RVV|[A-Za-z0-9]+(Intrinsics?|Instructions?)))");

    /** A JVM refuses to start with two of these. */
    private static final Pattern COLLECTOR = Pattern.compile(
            "-XX:\\+Use(Serial|Parallel|ParallelOld|ParNew|ConcMarkSweep|G1|Z|Shenandoah|Epsilon)GC|-Xgcpolicy:\\w+");

    /** What every measured JVM inherits: its collector and compiler, and what it needs to start with them. */
    static final Pattern COLLECTOR_AND_COMPILER = Pattern.compile(String.join(
            "|",
            "-XX:[-+](Use(Serial|Parallel|ParallelOld|ParNew|ConcMarkSweep|G1|Z|Shenandoah)GC|ZGenerational)",
            "-XX:ShenandoahGCMode=\\w+|-Xgcpolicy:\\w+",
            "-XX:[-+](TieredCompilation|EnableJVMCI|UseJVMCICompiler|UseGraalJIT)|-XX:TieredStopAtLevel=\\d",
            "-X(int|comp|mixed)|-server|-client",
            "-XX:\\+Unlock(Experimental|Diagnostic)VMOptions|-XX:[-+]IgnoreUnrecognizedVMOptions",
            PROCESSOR_SWITCH.pattern()));

    /**
     * What a team's own code inherits. A property with any other text for its value may lead that code to the service's
     * logs or database. One of {@code com.sun.management} makes the JVM load an agent, whatever its value.
     */
    static final Pattern APPLICATION = Pattern.compile(String.join(
            "|",
            COLLECTOR_AND_COMPILER.pattern(),
            "(-Xm[sxn]|-XX:((Max|Min|Initial|SoftMax)(HeapSize|RAM(Percentage|Fraction)?)|(Max)?NewSize)=)[\\d.]+\\w?",
            OptionText.MODULE_OPTION + "=.*|--enable-preview",
            "-D(?!com\\.sun\\.management)[^=]+(=(?i:true|false|-?\\d+(\\.\\d+)?)?)?",
            "-D(user\\.(language|country|region|script|variant|extensions)(\\.display|\\.format)?|java\\.locale\\.providers"
                    + "|user\\.timezone|(file|native|sun\\.jnu|(sun\\.)?std(in|out|err))\\.encoding)=[\\w/+:,.-]+"));

    static JvmOptions of(
            List<String> typed, Pattern inheritable, int feature, boolean hotSpot, Map<String, String> environment) {
        List<String> given = OptionText.unfolded(typed);
        List<String> found = inVariables(name -> isRead(name, feature, hotSpot), environment);
        Predicate<String> kept = inheritable.asMatchPredicate().and(option -> !isReplacedBy(given, option));
        return new JvmOptions(
                found.stream().filter(kept).toList(),
                given,
                found.stream().filter(kept.negate()).toList());
    }

    private static boolean isRead(String variable, int feature, boolean hotSpot) {
        return switch (variable) {
            case "OPENJ9_JAVA_OPTIONS", "IBM_JAVA_OPTIONS" -> !hotSpot;
            case "JDK_JAVA_OPTIONS" -> feature >= READS_LAUNCHER_VARIABLE_SINCE;
            default -> true;
        };
    }

    static List<String> inVariables(Predicate<String> which, Map<String, String> environment) {
        return OptionText.unfolded(VARIABLES.stream()
                .filter(which)
                .flatMap(name -> Stream.of(name, RENAMED + name))
                .flatMap(name -> OptionText.ofVariable(environment.getOrDefault(name, "")).stream())
                .toList());
    }

    /** Tells whether an option chooses a collector, and one of the stronger options does too. */
    private static boolean isReplacedBy(List<String> stronger, String option) {
        return COLLECTOR.matcher(option).matches() && stronger.stream().anyMatch(COLLECTOR.asMatchPredicate());
    }

    /** Returns what a JVM that is not measured needs of the environment's options, and of these, to start at all. */
    public static List<String> neededToStart(List<String> typed) {
        return processorSwitchesIn(
                Stream.concat(inVariables(name -> true, System.getenv()).stream(), OptionText.unfolded(typed).stream())
                        .toList());
    }

    /** The switches may be meant for another release or processor, so they come after leave to ignore them. */
    static List<String> processorSwitchesIn(List<String> options) {
        List<String> switches = new ArrayList<>(
                options.stream().filter(PROCESSOR_SWITCH.asMatchPredicate()).toList());
        if (!switches.isEmpty()) {
            switches.addAll(0, List.of("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions"));
        }
        return switches;
    }

    /** Keeps the environment's options, and the preload library, from a JVM that the builder starts. */
    public static ProcessBuilder isolate(ProcessBuilder builder) {
        builder.environment().keySet().removeAll(VARIABLES);
        Preload.switchOff(builder.environment());
        return builder;
    }

    /** Returns those that reach the JVM, with what any file of options contains in its place. */
    public List<String> all() {
        return Stream.concat(inherited.stream(), typed.stream()).toList();
    }

    /** Returns a benchmark's options and then these. The collector is the one typed, or else the benchmark's own. */
    List<String> after(List<String> ofTheBenchmark) {
        return Stream.of(
                        ofTheBenchmark.stream().filter(option -> !isReplacedBy(typed, option)),
                        inherited.stream().filter(option -> !isReplacedBy(ofTheBenchmark, option)),
                        typed.stream())
                .flatMap(part -> part)
                .toList();
    }

    JvmOptions onlyThoseNeededToStart() {
        return new JvmOptions(processorSwitchesIn(all()), List.of(), leftOut);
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
