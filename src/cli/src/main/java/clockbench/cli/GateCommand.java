package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.gate.AgainstRule;
import clockbench.gate.Check;
import clockbench.gate.Gate;
import clockbench.gate.GateFolder;
import clockbench.gate.GateRequest;
import clockbench.gate.GateResult;
import clockbench.gate.GateRun;
import clockbench.gate.Leniency;
import clockbench.gate.OnlyOn;
import clockbench.gate.Reuse;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.io.AtomicFile;
import clockbench.io.Scratch;
import clockbench.judge.Tolerance;
import clockbench.measure.Choices;
import clockbench.measure.JarRequest;
import clockbench.measure.Request;
import clockbench.result.Plan;
import clockbench.result.Run;
import clockbench.result.store.RunFolder;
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

    enum Format {
        TEXT,
        CSV,
        MARKDOWN
    }

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "Takes a run folder, summary.csv, summary.md and TEST-clockbench.xml, and may be the same every time. Default: results/gate.")
    private @Nullable Path out;

    @Option(names = "--junit", paramLabel = "FILE", description = "Write the JUnit XML here instead.")
    private @Nullable Path junit;

    @Option(names = "--dry-run", description = "Print the plan and its duration, and measure nothing.")
    private boolean dryRun;

    @Mixin
    private GateOptions rules;

    @Option(
            names = "--against",
            paramLabel = "OLD.jar",
            description =
                    "Fail where a benchmark of --jar is slower than in this older build. Their iterations alternate.")
    private @Nullable Path oldJar;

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

    @Option(names = "--replace", description = "With --write-baseline, replace the old file once the new one is fit.")
    private boolean replace;

    @Option(names = "--preload", description = "Judge the JVM with the preload library, as your service will run it.")
    private boolean preload;

    @Option(
            names = "--format",
            paramLabel = "text|csv|markdown",
            description =
                    "csv prints summary.csv, and keeps no folder unless --out names one. markdown is for a job's summary. Default: text.")
    private Format format = Format.TEXT;

    /** The Maven plugin's way to get the result as data, instead of a printed report. */
    @Option(names = "--verdict", hidden = true)
    private @Nullable Path verdict;

    private final CsvOutput csv = new CsvOutput();

    @Mixin
    private RunOptions options;

    @Override
    public Integer call() throws Exception {
        if (format == Format.CSV) {
            csv.want();
        }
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
        if (dryRun) {
            junitIn(folder);
            jarsToCompare(whole).ifPresent(jars -> whole.print(jars.describe()));
            for (Request request : newBaseline == null
                    ? gate(whole).map(gate -> requestsFor(gate, whole)).orElse(List.of())
                    : forABaseline(whole)) {
                Plan plan = request.plan(List.of(Clocksources.current()));
                whole.print(request.describe(plan, RunFolder.under(folder.path(), plan)));
            }
            return 0;
        }
        // With --format csv, standard output holds the summary alone.
        Console console = csv.isWanted() ? new Console(whole.err(), whole.err()) : whole;
        if (verdict == null) {
            return Checking.print(result(folder, console), format == Format.MARKDOWN, console);
        }
        GateResult result;
        try {
            result = result(folder, console);
        } catch (BadInputException | WorkFailedException e) {
            result = GateResult.ofError(e);
        }
        AtomicFile.write(verdict, result.asProperties(folder.ourFiles()));
        return Checking.status(result);
    }

    private Path junitIn(GateFolder folder) throws Exception {
        Path file = Objects.requireNonNullElse(junit, folder.junit());
        OutputFile.requireNotAnInput(
                "--junit",
                file,
                Stream.concat(rules.inputs().stream(), Stream.of(folder.summary(), folder.markdown()))
                        .toList());
        folder.requireOurJunit();
        return file;
    }

    private GateResult result(GateFolder folder, Console console) throws Exception {
        Path file = junitIn(folder);
        if (junit != null) {
            folder.forget(folder.junit());
        }
        return Checking.begin(file, folder).record(() -> {
            OutputFile.requireNotAnInput("--out", folder.summary(), rules.inputs());
            folder.requireOurSummary();
            folder.forget(folder.summary());
            return newBaseline == null ? check(folder, console) : writeBaseline(newBaseline, folder, console);
        });
    }

    /** Returns the rules other than {@code --against}, which may stand alone. */
    private Optional<Gate> gate(Console console) {
        if (replace) {
            throw new BadInputException("--replace replaces a baseline; name it with --write-baseline FILE");
        }
        if (oldJar != null && !rules.hasAny()) {
            return Optional.empty();
        }
        List<String> compared = rules.inputs().isEmpty() || oldJar != null
                ? List.of()
                : options.choices().listed();
        return Optional.of(rules.gate(compared, List.of(), List.of(), preload, console));
    }

    /** Beside {@code --against}, the jar is measured once more only for a rule that is about its benchmarks. */
    private List<Request> requestsFor(Gate gate, Console console) {
        Choices choices = oldJar == null || gate.needsAJar()
                ? options.choices()
                : options.choices().withoutJar();
        return new GateRequest(choices, preload, console::say).forRules(gate);
    }

    private List<Request> forABaseline(Console console) {
        return new GateRequest(options.choices(), preload, console::say).forABaseline();
    }

    private Optional<JarRequest> jarsToCompare(Console console) {
        if (oldJar != null && csv.isWanted()) {
            throw new BadInputException(
                    "--format csv prints a machine's summary, and --against makes none; use text or markdown");
        }
        return Optional.ofNullable(oldJar)
                .map(old -> options.choices().against(old, AgainstRule.FEWEST_PAIRS, preload, console::say));
    }

    private GateResult check(GateFolder folder, Console console) {
        Optional<Duration> age = Optional.ofNullable(maxAge).map(Reuse::age);
        Optional<Gate> typed = gate(console);
        AgainstRule against = rules.against(Tolerance.CHECK.margin());
        Optional<JarRequest> jars = jarsToCompare(console);
        List<Request> requests = typed.map(gate -> requestsFor(gate, console)).orElse(List.of());
        Host machine =
                jars.map(JarRequest::machine).orElseGet(() -> requests.get(0).machine());
        String label =
                jars.map(JarRequest::label).orElseGet(() -> requests.get(0).label());
        Optional<String> elsewhere = OnlyOn.whyNot(onlyOn, machine.get(Fact.INSTANCE_TYPE), label);
        if (elsewhere.isPresent()) {
            return GateResult.skipped(elsewhere.get());
        }
        try {
            List<Check> checks = new ArrayList<>();
            List<Run> runs = List.of();
            if (typed.isPresent()) {
                Gate gate = typed.get().forRows(GateRequest.rowsOf(requests));
                runs = runOf(requests, folder, console).runsFor(gate, age);
                checks.addAll(gate.checkThisMachine(runs));
            }
            if (csv.isWanted()) {
                csv.print(runs, Console.of(spec));
            }
            jars.ifPresent(request -> checks.addAll(against.measureAndCheck(request, folder, console::say)));
            return GateResult.ofThisMachine(checks, runs, warnOnly ? Leniency.WARN_ONLY : rules.leniency());
        } catch (WorkFailedException e) {
            if (!warnOnly) {
                throw e;
            }
            return GateResult.unmeasured(e);
        }
    }

    private GateResult writeBaseline(Path file, GateFolder folder, Console console) {
        if (rules.hasAny() || oldJar != null) {
            throw new BadInputException("--write-baseline checks nothing; leave out the rules");
        }
        return runOf(forABaseline(console), folder, console).writeBaseline(file, replace);
    }

    private GateRun runOf(List<Request> requests, GateFolder folder, Console console) {
        return new GateRun(requests, folder, plan -> csv.start(plan, console), console::say);
    }
}
