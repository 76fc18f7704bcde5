package clockbench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.files.RunFolder;
import clockbench.host.Clocksources;
import clockbench.host.HostFiles;
import clockbench.host.LoadMeter;
import clockbench.probe.Probes;
import clockbench.result.Sample;
import clockbench.result.Task;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;

/** Runs one fork of each task under one clocksource, and records them together. */
public record Round(RunFolder folder, Jvm jvm, List<Task> tasks) {
    private static final LoadMeter.Load UNMEASURED = new LoadMeter.Load(0, 0, 0);

    /** Returns how long a whole run takes on an ordinary machine. */
    public static long estimatedSeconds(int tasks, int rounds, int clocksources) {
        return Math.round(clocksources * (rounds * (tasks * JmhFork.SECONDS + 0.5) + Prober.SECONDS));
    }

    /** The caller has asked the kernel for the clocksource. Whether it holds is read back here, around every fork. */
    public void run(int number, String clocksource) {
        JmhLock.check();
        Child.killAllAtExit();
        LoadMeter meter = new LoadMeter(Path.of("/"));
        List<Sample> samples = new ArrayList<>();
        List<RunResult> results = new ArrayList<>();
        for (Task task : tasks) {
            String before = Clocksources.current();
            JmhFork fork = before.equals(clocksource) ? JmhFork.run(jvm, task) : new JmhFork(null, "", "");
            Sample sample = new Sample(
                    number,
                    clocksource,
                    before,
                    Clocksources.current(),
                    task,
                    fork.nanos(),
                    withoutPaths(fork.skipped()),
                    fork.blackhole(),
                    UNMEASURED);
            samples.add(sample);
            if (sample.usable()) {
                results.add(Objects.requireNonNull(fork.result()));
            }
        }
        LoadMeter.Load load = meter.read();
        if (!folder.hasProbes(clocksource) && Clocksources.current().equals(clocksource)) {
            Probes probes = Prober.run(
                    jvm, HostFiles.live(), tasks.stream().map(Task::benchmark).toList());
            if (Clocksources.current().equals(clocksource)) {
                folder.saveProbes(clocksource, probes);
            }
        }
        if (!results.isEmpty()) {
            folder.saveJmh(number, clocksource, json(results));
        }
        folder.append(samples.stream().map(sample -> sample.with(load)).toList());
    }

    /** JMH records the JVM's path and options. Paths there can name the user, so each is replaced. */
    private String json(List<RunResult> results) {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, UTF_8))
                .writeOut(results);
        return json.toString(UTF_8)
                .replaceAll("(\"jvm\" : )\".*\"", "$1\"java\"")
                .replaceAll("(?m)^(\\s*\"[-@][^\"/]*)/.*(\",?)$", "$1PATH$2");
    }

    private static String withoutPaths(String text) {
        return text.replaceAll("(?<![\\w.])/[^\\s:)]+", "PATH");
    }
}
