package clockbench.cli;

import clockbench.document.Markup;
import clockbench.host.Clocksources;
import clockbench.io.AtomicFile;
import clockbench.io.Scratch;
import clockbench.measure.Measurement;
import clockbench.measure.Request;
import clockbench.measure.forks.Driver;
import clockbench.report.RunReport;
import clockbench.result.Plan;
import clockbench.result.Run;
import clockbench.result.store.RunFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Measure what reading the time costs here. Needs no privileges, and changes nothing.",
        sortOptions = false)
final class RunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--out", paramLabel = "DIR", description = "The run folder. Default: results/<label>-<UTC time>.")
    private @Nullable Path out;

    @Option(names = "--dry-run", description = "Print the plan and its duration, and measure nothing.")
    private boolean dryRun;

    @Mixin
    private CsvOutput csv;

    @Option(names = "--verbose", description = "Print the whole report.")
    private boolean verbose;

    @Option(
            names = "--preload",
            description = "Also measure the JVM with the preload library, which speeds up a slow clock.")
    private boolean preload;

    @Mixin
    private RunOptions options;

    @Override
    public Integer call() {
        // Read again after the wait for the lock, whose holder may be a sweep.
        Supplier<List<String>> current = () -> List.of(Clocksources.current());
        run(current.get(), current, Driver.NOBODY, Console.of(spec));
        return 0;
    }

    /**
     * Measures, and prints the report or the summary.
     *
     * @param hoped the clocksources that a dry run shows
     * @param granted gives those that can really be measured; it is asked only once nothing more can be refused
     */
    void run(List<String> hoped, Supplier<List<String>> granted, Driver driver, Console console) {
        Request bare = options.choices().request(console::say);
        Request request = preload ? bare.withPreload(hoped.size() > 1) : bare;
        Plan draft = request.plan(hoped);
        RunFolder folder = folder(draft);
        if (dryRun) {
            console.print(request.describe(draft, folder));
            return;
        }
        csv.start(draft, console);
        try (Measurement measurement = new Measurement(request, console::say)) {
            measurement.run(
                    draft.under(granted.get()), folder, driver, runs -> false, runs -> show(runs, folder, console));
        }
    }

    private void show(List<Run> runs, RunFolder folder, Console console) {
        if (!csv.isWanted()) {
            RunReport report = new RunReport(runs);
            console.print(Markup.terminal().render(verbose ? report.full() : report.brief()));
            console.say("Full report: " + folder.path().resolve(Measurement.PAGE));
            return;
        }
        runs.stream()
                .flatMap(run -> run.warnings().stream())
                .distinct()
                .forEach(warning -> console.say("Warning: " + warning.message()));
        csv.print(runs, console);
        if (keepsFolder()) {
            console.say("The results are in " + folder.path());
        } else {
            Scratch.delete(folder.path());
        }
    }

    /** A printed summary needs no folder, unless one is named. */
    private boolean keepsFolder() {
        return out != null || !csv.isWanted();
    }

    /** Refuses a folder that could not take the run. */
    private RunFolder folder(Plan plan) {
        if (!keepsFolder()) {
            return new RunFolder(Path.of(System.getProperty("java.io.tmpdir"), "clockbench-" + plan.id()));
        }
        RunFolder folder = out != null ? new RunFolder(out) : RunFolder.under(Path.of("results"), plan);
        AtomicFile.requireFreshFolder(folder.path(), "--out");
        return folder;
    }
}
