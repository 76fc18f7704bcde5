package clockbench.cli;

import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.gate.Check;
import clockbench.gate.Fitness;
import clockbench.gate.Gate;
import clockbench.gate.GateFolder;
import clockbench.gate.JunitReport;
import clockbench.host.Boot;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.io.AtomicFile;
import clockbench.io.Scratch;
import clockbench.measure.Driver;
import clockbench.result.Plan;
import clockbench.result.Run;
import clockbench.result.store.RunFolder;
import clockbench.result.store.SummaryWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Measure what the rules need, under the current clocksource, and check them.",
        sortOptions = false)
final class GateCommand implements Callable<Integer> {
    static final Path DEFAULT_OUT = Path.of("results", "gate");

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "Takes a run folder, summary.csv and TEST-clockbench.xml, and may be the same every time. Default: results/gate.")
    private @Nullable Path out;

    @Option(names = "--junit", paramLabel = "FILE", description = "Write the JUnit XML here instead.")
    private @Nullable Path junit;

    @Option(names = "--dry-run", description = "Print the plan and its duration, and measure nothing.")
    private boolean dryRun;

    @Mixin
    private GateOptions rules;

    @Option(names = "--warn-only", description = "Say what failed, and exit with 0.")
    private boolean warnOnly;

    @Option(
            names = "--only-on",
            paramLabel = "GLOB",
            split = ",",
            description = "Skip the gate unless the instance type or the label matches, as in 'm7i.*'.")
    private List<String> onlyOn = new ArrayList<>();

    @Option(
            names = "--max-age",
            paramLabel = "1h",
            description = "Judge the last measurement again, if it is this fresh and nothing has changed.")
    private @Nullable String maxAge;

    @Option(
            names = "--write-baseline",
            paramLabel = "FILE",
            description = "Measure a baseline into this new file, and check nothing.")
    private @Nullable Path newBaseline;

    @Mixin
    private CsvOutput csv;

    @Mixin
    private RunOptions options;

    @Override
    public Integer call() throws Exception {
        if (out != null || !csv.isWanted() || dryRun) {
            return run(new GateFolder(Objects.requireNonNullElse(out, DEFAULT_OUT)));
        }
        Path scratch = Path.of(System.getProperty("java.io.tmpdir"), "clockbench-" + UUID.randomUUID());
        try {
            return run(new GateFolder(scratch));
        } finally {
            Scratch.delete(scratch);
        }
    }

    private int run(GateFolder folder) throws Exception {
        Console whole = Console.of(spec);
        // With --format csv, standard output holds the summary alone.
        Console console = csv.isWanted() && !dryRun ? new Console(whole.err(), whole.err()) : whole;
        Path report = Objects.requireNonNullElse(junit, folder.junit());
        OutputFile.requireNotAnInput(
                "--junit",
                report,
                Stream.concat(rules.inputs().stream(), Stream.of(folder.summary()))
                        .toList());
        folder.requireOurJunit();
        if (dryRun) {
            GateRequest needs = new GateRequest(options, console);
            Request request = newBaseline == null ? needs.forRules(gate(console)) : needs.forABaseline();
            Plan plan = request.plan(List.of(Clocksources.current()));
            console.print(request.describe(plan, RunFolder.under(folder.path(), plan)));
            return 0;
        }
        if (junit != null) {
            folder.forget(folder.junit());
        }
        Checking checking = Checking.begin(report, warnOnly, console);
        return checking.recording(() -> {
            OutputFile.requireNotAnInput("--out", folder.summary(), rules.inputs());
            folder.requireOurSummary();
            folder.forget(folder.summary());
            return newBaseline == null
                    ? check(folder, checking, console)
                    : writeBaseline(newBaseline, folder, checking, console);
        });
    }

    private Gate gate(Console console) {
        return rules.gate(rules.inputs().isEmpty() ? List.of() : options.listed(), console);
    }

    private int check(GateFolder folder, Checking checking, Console console) {
        Optional<Duration> age = Optional.ofNullable(maxAge).map(Reuse::age);
        Gate typed = gate(console);
        Request request = new GateRequest(options, console).forRules(typed);
        Optional<String> elsewhere = OnlyOn.whyNot(onlyOn, request.machine().get(Fact.INSTANCE_TYPE), request.label());
        if (elsewhere.isPresent()) {
            return checking.skip(elsewhere.get());
        }
        Gate gate = typed.ofChosen(request.suite().tasks());
        Reuse reuse = new Reuse(request, folder, age, Boot.read());
        if (age.isPresent() && reuse.boot().isEmpty()) {
            console.say("--max-age does not apply here: only on Linux can a reboot be seen.");
        }
        try {
            List<Run> runs = reused(reuse, gate, console).orElseGet(() -> measured(reuse, gate, console));
            if (csv.isWanted()) {
                csv.print(runs, Console.of(spec));
            }
            return checking.end(gate.check(runs));
        } catch (WorkFailedException e) {
            if (!warnOnly) {
                throw e;
            }
            return checking.end(
                    List.of(new Check("gate", "measuring", Check.Outcome.OPEN, String.valueOf(e.getMessage()))));
        }
    }

    /** A measurement that cannot decide today's rules is not worth reusing. */
    private static Optional<List<Run>> reused(Reuse reuse, Gate gate, Console console) {
        return reuse.find(runs -> Fitness.decides(gate, runs)).map(kept -> {
            console.say("Reusing the measurement of " + reuse.secondsOld(kept)
                    + " s ago: the machine, its clocksource and the JVM are as they were.");
            reuse.folder().save(kept);
            return Reuse.runsOf(kept);
        });
    }

    private List<Run> measured(Reuse reuse, Gate gate, Console console) {
        Request request = reuse.request();
        Plan draft = request.plan(List.of(Clocksources.current()));
        csv.start(draft, console);
        try (Measurement measurement = new Measurement(request, console)) {
            // While this build waited for its turn, another may have measured, or a sweep have ended.
            return (csv.isWanted() ? Optional.<List<Run>>empty() : reused(reuse, gate, console))
                    .orElseGet(() -> measurement.run(
                            draft.under(List.of(Clocksources.current())),
                            RunFolder.under(reuse.folder().path(), draft),
                            Driver.NOBODY,
                            new UntilDecided(gate, request.rounds(), console),
                            reuse::keep));
        }
    }

    private int writeBaseline(Path file, GateFolder folder, Checking checking, Console console) {
        if (rules.hasAny()
                || Files.exists(file)
                || file.toAbsolutePath()
                        .normalize()
                        .equals(folder.summary().toAbsolutePath().normalize())) {
            throw new BadInputException(
                    rules.hasAny()
                            ? "--write-baseline checks nothing; leave out the rules"
                            : Files.exists(file)
                                    ? "the baseline " + file
                                            + " exists, and is never overwritten; delete it to write another"
                                    : "the next gate would replace " + file
                                            + "; give --write-baseline a file outside --out");
        }
        Request request = new GateRequest(options, console).forABaseline();
        Plan plan = request.plan(List.of(Clocksources.current()));
        List<Run> runs;
        try (Measurement measurement = new Measurement(request, console)) {
            runs = measurement.run(
                    plan.under(List.of(Clocksources.current())),
                    RunFolder.under(folder.path(), plan),
                    Driver.NOBODY,
                    soFar -> false,
                    new Reuse(request, folder, Optional.empty(), Boot.read())::keep);
        }
        runs.stream()
                .flatMap(run -> Fitness.whyNoBaseline(run).stream())
                .findFirst()
                .ifPresent(why -> {
                    throw new BadInputException(
                            "no baseline was written, since it would be too uncertain to decide anything: " + why + "; "
                                    + Fitness.REMEDY);
                });
        AtomicFile.write(file, SummaryWriter.write(runs));
        console.print("Wrote the baseline " + Markup.oneLine(file.toString()) + ".\n");
        checking.write(JunitReport.ofSkipped("a baseline was written, and nothing was checked"));
        return 0;
    }
}
