package clockbench.files;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.probe.ProbeText;
import clockbench.probe.Probes;
import clockbench.result.Plan;
import clockbench.result.Recording;
import clockbench.result.Run;
import clockbench.result.Sample;
import clockbench.result.Summariser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The files of one run. */
public record RunFolder(Path path) {
    private static final String PROBES = "probes";

    public Path summary() {
        return path.resolve("summary.csv");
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

    private Path probes(String clocksource) {
        return path.resolve(PROBES).resolve(clocksource + ".properties");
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

    public void saveJmh(int round, String clocksource, String json) {
        AtomicFile.write(path.resolve("jmh").resolve("round-" + round + "-" + clocksource + ".json"), json);
    }

    public void saveProbes(String clocksource, Probes probes) {
        AtomicFile.write(probes(clocksource), ProbeText.write(probes));
    }

    public boolean hasProbes(String clocksource) {
        return Files.exists(probes(clocksource));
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
        Map<String, Probes> probes = plan.clocksources().stream()
                .distinct()
                .filter(this::hasProbes)
                .collect(Collectors.toMap(
                        name -> name, name -> ProbeFile.read(probes(name).toString(), TextFile.read(probes(name)))));
        return new Recording(plan, SamplesCsv.read(samples().toString(), TextFile.read(samples())), List.of(probes));
    }
}
