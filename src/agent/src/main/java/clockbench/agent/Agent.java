package clockbench.agent;

import clockbench.clock.MonotonicClock;
import java.lang.instrument.Instrumentation;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts the agent. A bad option stops the JVM; whatever else goes wrong leaves the application as it was. */
public final class Agent {
    private static final int BAD_OPTION = 2;

    /** A JVM may be given the agent twice, as when a child inherits both its parent's arguments and its environment. */
    private static @Nullable String startedWith;

    private Agent() {}

    public static void premain(@Nullable String argument, Instrumentation instrumentation) {
        String text = argument == null ? "" : argument;
        if (text.equals(startedWith)) {
            return;
        }
        Log log = Log.toStandardError();
        Options options;
        try {
            if (startedWith != null) {
                throw new IllegalArgumentException(
                        "it is named twice, with \"" + startedWith + "\" and \"" + text + "\"; join the two");
            }
            options = new Options(text);
        } catch (IllegalArgumentException e) {
            log.say(e.getMessage() + ". Usage: " + Options.USAGE);
            // An exception from here would abort the JVM, with a stack trace and perhaps a core dump.
            System.exit(BAD_OPTION);
            return;
        }
        startedWith = text;
        try {
            start(options, instrumentation, log);
        } catch (RuntimeException | LinkageError e) {
            log.say("changes nothing, because it could not start: " + e);
        }
    }

    private static void start(Options options, Instrumentation instrumentation, Log log) {
        Optional<String> problem = ClockChoice.choose(options.mechanism);
        if (problem.isPresent()) {
            log.say("changes nothing, because " + problem.get());
            return;
        }
        Transformer transformer = new Transformer(options, log);
        Optional<String> tooLate = transformer.whyTooLate(instrumentation.getAllLoadedClasses());
        if (tooLate.isPresent()) {
            log.say("changes nothing, because " + tooLate.get());
            return;
        }
        // The first reads link all that later ones need, so that no read of the application's can fail at it.
        CoarseTime.currentTimeMillis();
        CoarseTime.nanoTime();
        MonotonicClock clock = ClockChoice.chosen().monotonic;
        String summary = "rewrites " + options.scope + ", to read coarse clocks through " + clock.mechanism()
                + ", in steps of " + Math.round(clock.resolutionNanos() / 1e6) + " ms";

        // Only at the end is it known that a prefix matched nothing. The thread does not run until then.
        Runtime.getRuntime().addShutdownHook(new Thread("clockbench-agent") {
            @Override
            public void run() {
                options.scope.reportIdlePrefixes(log);
            }
        });
        log.say(summary);
        instrumentation.addTransformer(transformer);
    }
}
