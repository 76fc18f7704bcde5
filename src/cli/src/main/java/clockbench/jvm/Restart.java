package clockbench.jvm;

import clockbench.io.Child;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Starts the program again as its launcher would have, where it was run with {@code java -jar}. JMH's forks inherit our
 * whole environment, and no manifest entry silences the warning that its use of Unsafe draws.
 */
public final class Restart {
    private static final Duration NO_LIMIT = Duration.ofNanos(Long.MAX_VALUE);

    private Restart() {}

    public static boolean isNeeded() {
        return hasVariables()
                || Preload.couldReachChildren()
                || (Jvm.current().feature() >= Jvm.ALLOW_UNSAFE_SINCE
                        && given().stream().noneMatch(option -> option.startsWith("--sun-misc-unsafe")));
    }

    /** Returns the exit status. */
    public static int run(Class<?> main, String[] args) throws IOException, TimeoutException {
        Jvm jvm = Jvm.current();
        // This JVM does not tell its command line's options from the variables', which may be a service's.
        List<String> ofVariables = JvmOptions.inVariables(name -> true, System.getenv());
        Predicate<String> isOurs = option -> !ofVariables.contains(option)
                && (option.matches("(?s)-D(?!com\\.sun\\.management).*")
                        || JvmOptions.APPLICATION.matcher(option).matches());
        List<String> kept = given().stream()
                .filter(option -> !hasVariables() || isOurs.test(option))
                .toList();
        ProcessBuilder builder = new ProcessBuilder(Stream.of(
                                jvm.withoutOptions().launch(kept),
                                List.of("-cp", System.getProperty("java.class.path"), main.getName()),
                                List.of(args))
                        .flatMap(List::stream)
                        .toList())
                .inheritIO();
        for (String name : JvmOptions.VARIABLES) {
            String value = System.getenv(name);
            if (value != null) {
                builder.environment().merge(JvmOptions.RENAMED + name, value, (old, added) -> old + " " + added);
            }
        }
        return Child.run(JvmOptions.isolate(builder), NO_LIMIT).status();
    }

    private static boolean hasVariables() {
        return JvmOptions.VARIABLES.stream().anyMatch(System.getenv()::containsKey);
    }

    private static List<String> given() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments();
    }
}
