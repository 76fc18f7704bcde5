package clockbench.measure.forks;

import clockbench.bench.ProbeMain;
import clockbench.doctor.PreloadTrial;
import clockbench.error.WorkFailedException;
import clockbench.host.HostFiles;
import clockbench.host.HostReader;
import clockbench.io.Child;
import clockbench.jvm.Jvm;
import clockbench.jvm.LastWords;
import clockbench.jvm.Preload;
import clockbench.probe.Probes;
import clockbench.probe.TrialMain;
import clockbench.result.store.ProbeFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
        Child.Ended ended = Jvm.run(jvm.process(ProbeMain.class, arguments), "the probes' JVM", LIMIT);
        // The rest is no concern of the user's, such as what an agent makes of the probes, or may hold a password.
        ended.output().lines().filter(WARNING.asPredicate()).forEach(System.err::println);
        if (ended.status() != 0) {
            jvm.requireStarts();
            throw new WorkFailedException("the probes' JVM ended with status " + ended.status()
                    + LastWords.of(ended.output()) + ". Check any --jvm-arg, and the limits on memory and processes");
        }
        return ProbeFile.read(
                "the probes' output",
                ended.output()
                        .lines()
                        .filter(line -> line.startsWith(ProbeMain.LINE_PREFIX))
                        .map(line -> line.substring(ProbeMain.LINE_PREFIX.length()))
                        .collect(Collectors.joining("\n")));
    }

    /** Probes the clock of a JVM that is under the library. */
    public static PreloadTrial tryOut(Preload preload, Jvm jvm) {
        ProcessBuilder builder = jvm.process(TrialMain.class, List.of());
        builder.environment().putAll(preload.environment());
        String output;
        try {
            output = Jvm.run(builder, "the preload library's JVM", LIMIT).output();
        } catch (WorkFailedException e) {
            output = ""; // The diagnosis stands without the trial, and says that it failed.
        }
        return new PreloadTrial(
                preload.library(),
                output.lines()
                        .filter(line -> line.matches(TrialMain.LINE_PREFIX + "\\d+( \\d+){4}"))
                        .map(line -> Stream.of(line.split(" ", -1))
                                .skip(1)
                                .mapToLong(Long::parseLong)
                                .toArray())
                        .map(n -> new PreloadTrial.Result(n[0] / 1e3, n[1], n[2], n[3], n[4]))
                        .findFirst());
    }
}
