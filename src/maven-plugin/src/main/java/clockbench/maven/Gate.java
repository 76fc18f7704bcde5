package clockbench.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.maven.plugin.logging.Log;

/** One measurement of a build: a check of the rules, or the first baseline. */
final class Gate {
    private final Settings settings;
    private final Program program;
    private final Path folder;
    private final Log log;

    Gate(Settings settings, Program program, Path folder, Log log) {
        this.settings = settings;
        this.program = program;
        this.folder = folder;
        this.log = log;
    }

    /** Returns the lines of the checks that failed. */
    List<String> run() throws IOException, InterruptedException {
        if (settings.isOn(Setting.WRITE_BASELINE)) {
            return writeBaseline();
        }
        settings.get(Setting.BASELINE).map(Paths::get).ifPresent(baseline -> {
            if (!Files.exists(baseline)) {
                throw new CannotCheckException("there is no baseline " + baseline
                        + "; write it on the machine to compare with, by adding -D"
                        + Setting.WRITE_BASELINE.property());
            }
        });
        log.info("Measuring the clocks of " + settings.get(Setting.JVM).orElse("this JVM"));
        List<String> arguments = new ArrayList<>(Arrays.asList("gate", "--out=" + folder));
        arguments.addAll(settings.flags(Setting.Use.RULE));
        return measure(arguments);
    }

    private List<String> writeBaseline() throws IOException, InterruptedException {
        Path baseline = Paths.get(settings.get(Setting.BASELINE)
                .orElseThrow(() -> new CannotCheckException(Setting.WRITE_BASELINE.property()
                        + " needs a file to write; name it with " + Setting.BASELINE.property())));
        if (Files.exists(baseline)) {
            throw new CannotCheckException(
                    "the baseline " + baseline + " exists; delete it to write another, or leave out "
                            + Setting.WRITE_BASELINE.property() + " to check against it");
        }
        Path run = Files.createTempDirectory(Files.createDirectories(folder), "baseline-");
        String more = settings.get(Setting.BENCHMARKS).map(","::concat).orElse("");
        List<String> failed = measure(
                Arrays.asList("run", "--out=" + run, "--benchmarks=currentTimeMillis,nanoTime,instantNow" + more));
        Files.createDirectories(baseline.resolve("..").normalize());
        Files.copy(run.resolve("summary.csv"), baseline);
        log.warn("Wrote the baseline " + baseline + ", and checked nothing. Commit it.");
        return failed;
    }

    private List<String> measure(List<String> command) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(command);
        arguments.addAll(settings.flags(Setting.Use.RUN));
        Outcome outcome = program.run(arguments);
        for (String line : outcome.lines) {
            if (line.matches("(FAIL |WARN |Warning).*")) {
                log.warn(line);
            } else {
                log.info(line);
            }
        }
        return outcome.failedChecks();
    }
}
