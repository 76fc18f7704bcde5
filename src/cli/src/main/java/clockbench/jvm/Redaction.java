package clockbench.jvm;

import clockbench.host.Fact;
import clockbench.host.Host;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps of a JVM's options what cannot be secret: its own switches, numbers and sizes, and of the rest only the name. */
public final class Redaction {
    public static final String HIDDEN = "HIDDEN";

    private static final Pattern PATH = Pattern.compile("(?<![\\w.])/[^\\s:)]+");
    private static final String NUMBER = "\\d{1,15}(\\.\\d{1,6})?[kKmMgGtT]?";
    private static final Pattern WHOLE = Pattern.compile(String.join(
            "|",
            "-XX:[-+]?\\w+",
            "-XX:\\w+=" + NUMBER,
            "-X(ms|mx|mn|ss)" + NUMBER,
            "-X(int|comp|mixed|batch|rs|noclassgc|quickstart|share:(on|off|auto))",
            "-Xgcpolicy:(gencon|balanced|optthruput|optavgpause|metronome|nogc)",
            "-XX:ShenandoahGCMode=(satb|iu|passive|generational)",
            "-(server|client|[ed]s?a|-enable-preview)",
            "-D[\\w.-]+"));

    /** An option's name, with the sign that its value follows. */
    private static final Pattern NAMED = Pattern.compile(
            "(-D[\\w.-]+|-XX:\\w+|--(add|enable|module|patch|limit|illegal|sun)-[a-z-]+)=|-(X[a-z]+(/[ap])?|verbose|[ed]a):|@");

    /** Which agent it is explains a cost. Its folder and its settings do not. */
    private static final Pattern AGENT =
            Pattern.compile("(?s)(-(?:javaagent|agentpath|agentlib):)([^=]*[/\\\\])?([\\w.+-]+)(=.*)?");

    private Redaction() {}

    /** Takes the paths, which can name a user, out of a sentence of our own. */
    public static String ofText(String text) {
        return PATH.matcher(text).replaceAll("PATH");
    }

    /** Tells whether an option is a switch, a number or a size, and so names no file and contains no secret. */
    public static boolean isPlain(String argument) {
        return WHOLE.matcher(argument).matches();
    }

    public static String ofArgument(String argument) {
        if (isPlain(argument)) {
            return argument;
        }
        Matcher agent = AGENT.matcher(argument);
        if (agent.matches()) {
            return agent.group(1) + (agent.group(2) == null ? "" : "PATH/") + agent.group(3);
        }
        Matcher named = NAMED.matcher(argument);
        return (named.lookingAt() ? named.group() : "") + HIDDEN;
    }

    /** Returns options as they are stored. Words that are no option, such as the rest of a value, leave no trace. */
    public static String ofArguments(List<String> arguments) {
        String kept = arguments.stream()
                .map(Redaction::ofArgument)
                .filter(argument -> !argument.equals(HIDDEN))
                .collect(Collectors.joining(" "));
        return kept.isEmpty() && !arguments.isEmpty() ? HIDDEN : kept;
    }

    /** Reduces a stored {@code jvm_args}, in which earlier releases kept values. What is already reduced stays as it is. */
    public static String ofStored(String jvmArgs) {
        return jvmArgs.isBlank() || jvmArgs.equals(Fact.NONE) ? jvmArgs : ofArguments(Host.words(jvmArgs));
    }
}
