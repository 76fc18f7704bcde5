package clockbench.measure;

import clockbench.bench.ProbeMain;
import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import clockbench.host.HostFiles;
import clockbench.host.HostReader;
import clockbench.jvm.Child;
import clockbench.jvm.Jvm;
import clockbench.jvm.Starvation;
import clockbench.probe.Probes;
import clockbench.result.store.ProbeFile;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs the probes in a JVM of their own. */
public final class Prober {
    static final double SECONDS = 2;

    /** On an emulator they take half a minute. */
    private static final Duration LIMIT = Duration.ofSeconds(90);

    private static final Pattern WARNING = Pattern.compile("(?i)^(.* VM )?warning: ");

    private Prober() {}

    public static Probes run(Jvm jvm, HostFiles host, Collection<String> benchmarks) {
        List<String> arguments = new ArrayList<>(List.of(Long.toString(HostReader.tscHertz(host))));
        arguments.addAll(benchmarks);
        Child.Ended ended;
        try {
            ended = Child.run(
                    new ProcessBuilder(jvm.command(ProbeMain.class, arguments)).redirectErrorStream(true),
                    "the probes' JVM",
                    LIMIT);
        } catch (IOException e) {
            Starvation.refuseIfShownBy(String.valueOf(e.getMessage()));
            throw new WorkFailedException("cannot start the probes: " + Causes.of(e), e);
        }
        // The rest is no concern of the user's, such as what an agent makes of the probes, or may hold a password.
        ended.output().lines().filter(WARNING.asPredicate()).forEach(System.err::println);
        if (ended.status() != 0) {
            Starvation.refuseIfShownBy(ended.output());
            jvm.requireStarts();
            throw new WorkFailedException("the probes' JVM ended with status " + ended.status()
                    + lastWords(ended.output()) + ". Check any --jvm-arg, and the limits on memory and processes");
        }
        return ProbeFile.read(
                "the probes' output",
                ended.output()
                        .lines()
                        .filter(line -> line.startsWith(ProbeMain.LINE_PREFIX))
                        .map(line -> line.substring(ProbeMain.LINE_PREFIX.length()))
                        .collect(Collectors.joining("\n")));
    }

    /** Passes over the frames of a stack trace. */
    private static String lastWords(String output) {
        return output.lines()
                .filter(line -> line.matches("(?!Picked up )[^\\s#].*|# +SIG.*"))
                .reduce((first, last) -> last)
                .map(line -> " (" + line.strip() + ")")
                .orElse("");
    }
}
