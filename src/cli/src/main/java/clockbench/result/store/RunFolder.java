package clockbench.result.store;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import clockbench.io.AtomicFile;
import clockbench.io.TextFile;
import clockbench.probe.ProbeText;
import clockbench.probe.Probes;
import clockbench.result.Plan;
import clockbench.result.Recording;
import clockbench.result.Run;
import clockbench.result.Sample;
import clockbench.result.Summariser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files of one run. */
public record RunFolder(Path path) {
    private static final String PROBES = "probes";

    /** Names a new run's folder by its label and time. */
    public static RunFolder under(Path parent, Plan plan) {
        String name = plan.label().replaceAll("[^A-Za-z0-9._]+", "-").replaceAll("^[-.]+|-$", "");
        Path path = parent.resolve(
                (name.isEmpty() ? "run" : name) + "-" + plan.started().replaceAll("[-:]", ""));
        return new RunFolder(Files.exists(path) ? path.resolveSibling(path.getFileName() + "-" + plan.id()) : path);
    }

    public Path summary() {
        return path.resolve("summary.csv");
    }

    /** The figures as a report shows them. Nothing reads it back. */
    public Path costs() {
        return path.resolve("costs.csv");
    }

    /** Returns the files that no report may replace. */
    public List<Path> dataFiles() {
        return List.of(summary(), samples(), plan());
    }

    private Path plan() {
        return path.resolve("host.json");
    }

    private Path samples() {
        return path.resolve("samples.csv");
    }

    private Path probes(int jvm, String clocksource) {
        return path.resolve(PROBES).resolve(name(jvm, clocksource) + ".properties");
    }

    private static String name(int jvm, String clocksource) {
        return jvm == 1 ? clocksource : clocksource + "-jvm" + jvm;
    }

    /** Claims the folder. Making a subfolder is atomic, so of two runs that race for it, one is refused. */
    public void begin(Plan plan) {
        AtomicFile.requireFreshFolder(path, "--out");
        try {
            Files.createDirectories(path);
            Files.createDirectory(path.resolve("jmh"));
        } catch (IOException e) {
            throw new BadInputException("cannot make " + path + ": " + Causes.of(e) + "; give --out another folder");
        }
        AtomicFile.write(plan(), HostJson.write(plan));
    }

    public void append(List<Sample> samples) {
        String earlier = hasSamples() ? TextFile.read(samples()) : SamplesCsv.HEADER;
        AtomicFile.write(samples(), earlier + SamplesCsv.rows(samples));
    }

    public void saveJmh(int round, int jvm, String clocksource, String json) {
        AtomicFile.write(path.resolve("jmh").resolve("round-" + round + "-" + name(jvm, clocksource) + ".json"), json);
    }

    public void saveProbes(int jvm, String clocksource, Probes probes) {
        AtomicFile.write(probes(jvm, clocksource), ProbeText.write(probes));
    }

    /** Removes the files of a run that ended before its first round did, which nothing could read. */
    public void abandon() {
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file :
                    files.filter(this::isOurs).sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }

        } catch (IOException | UncheckedIOException e) {
            throw new WorkFailedException("cannot empty " + path + "; delete it yourself", e);
        }
    }

    private boolean isOurs(Path file) {
        return file.equals(plan()) || file.startsWith(path.resolve(PROBES)) || file.startsWith(path.resolve("jmh"));
    }

    public boolean hasSamples() {
        return Files.exists(samples());
    }

    /** Reads the summary, or the raw data where the run was killed before it wrote one. */
    List<Run> read() {
        return Files.exists(summary()) ? ResultFiles.read(summary()) : Summariser.runs(recording());
    }

    public Recording recording() {
        if (!Files.exists(plan())) {
            throw new BadInputException(path + " is not a run folder: it has neither summary.csv nor host.json;"
                    + " name each run's own folder, as in results/*");
        }
        Plan plan = HostJson.read(plan().toString(), TextFile.read(plan()));
        if (!hasSamples()) {
            throw new BadInputException(path + " holds no samples: the run stopped in its first round; run it again");
        }
        List<Map<String, Probes>> probes = IntStream.rangeClosed(1, plan.jvms().size())
                .mapToObj(jvm -> readProbes(jvm, plan.clocksources()))
                .toList();
        return new Recording(plan, SamplesCsv.read(samples().toString(), TextFile.read(samples())), probes);
    }

    private Map<String, Probes> readProbes(int jvm, List<String> clocksources) {
        return clocksources.stream()
                .distinct()
                .filter(name -> Files.exists(probes(jvm, name)))
                .collect(Collectors.toMap(
                        name -> name,
                        name -> ProbeFile.read(probes(jvm, name).toString(), TextFile.read(probes(jvm, name)))));
    }
}
