package clockbench.cli;

import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.fleet.MachineKind;
import clockbench.impact.ImpactReport;
import clockbench.impact.formats.ProfileFile;
import clockbench.impact.live.LiveProfile;
import clockbench.impact.projection.Projections;
import clockbench.impact.share.ClockShare;
import clockbench.judge.RunCosts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Tell how much the clock matters to your application, from its PID or a profile.")
final class ImpactCommand implements Callable<Integer> {
    private static final int DEFAULT_SECONDS = 30;
    private static final int MAX_SECONDS = 3600;

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "PROFILE",
            arity = "0..1",
            description =
                    "A flame graph, async-profiler's text, tree or JFR, the text of perf top, report or script, or collapsed"
                            + " stacks; plain or gzipped; - for standard input.")
    private @Nullable Path profile;

    @Option(
            names = "--pid",
            paramLabel = "PID",
            description =
                    "Profile this running JVM. It asks first, since async-profiler then stays loaded until the JVM ends,"
                            + " and leaks a little native memory for every class loaded later.")
    private @Nullable Long pid;

    @Option(names = "--yes", description = "Attach to --pid without asking. Needed where there is no terminal.")
    private boolean yes;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "How long --pid profiles. Default: " + DEFAULT_SECONDS + ".")
    private @Nullable Integer seconds;

    @Option(names = "--save", paramLabel = "FILE", description = "Keep the profile of --pid, as collapsed stacks.")
    private @Nullable Path save;

    @Option(names = "--from", paramLabel = "RUN", description = "A run of the machine on which the profile was taken.")
    private @Nullable Path from;

    @Option(
            names = "--to",
            arity = "1..*",
            paramLabel = "RUN",
            description = "Runs of the candidates. Default: the cures that --from measured.")
    private List<Path> to = new ArrayList<>();

    @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
    private TextOrJson format = TextOrJson.TEXT;

    @Override
    public Integer call() throws IOException {
        // In "--to RUN PROFILE", the parser takes the profile for one more run.
        if (profile == null && pid == null && to.size() > 1) {
            profile = to.remove(to.size() - 1);
        }
        requireSensibleOptions();
        List<RunCosts> here = from == null ? List.of() : Runs.jvmsOfOneMachine(from, Console.of(spec));
        List<List<RunCosts>> there = candidates();
        if (from != null) {
            Projections.requireUsable(here, there);
        }
        if (profile != null) {
            print(ProfileFile.read(profile), here, there, "");
        } else if (pid != null) {
            try (LiveProfile recording = LiveProfile.take(
                    pid, Objects.requireNonNullElse(seconds, DEFAULT_SECONDS), yes, Console.of(spec)::say)) {
                ClockShare share = recording.share();
                try {
                    print(share, here, there, recording.javaVersion());
                } finally {
                    Optional.ofNullable(save).ifPresent(recording::save);
                }
            }
        }
        return 0;
    }

    private void requireSensibleOptions() throws IOException {
        if ((profile == null) == (pid == null)) {
            throw new BadInputException(
                    "give either --pid PID, of a running JVM, or a PROFILE; see clockbench impact --help");
        }
        if (pid == null && (seconds != null || save != null)) {
            throw new BadInputException("--seconds and --save go with --pid; leave them out for a PROFILE");
        }
        if (seconds != null && (seconds < 1 || seconds > MAX_SECONDS)) {
            throw new BadInputException("--seconds must be from 1 to " + MAX_SECONDS);
        }
        if (from == null && !to.isEmpty()) {
            throw new BadInputException("--to needs --from, a run of the machine on which the profile was taken");
        }
        if (save != null) {
            OutputFile.requireNotAnInput(
                    "--save",
                    save,
                    Stream.concat(Stream.ofNullable(from), to.stream()).toList());
            Path folder = save.toAbsolutePath().resolveSibling(".");
            if (!Files.isWritable(Files.exists(save) ? save : folder)) {
                throw new BadInputException(
                        "--save cannot write " + save + "; name a file in a folder that you can write to");
            }
        }
    }

    private List<List<RunCosts>> candidates() {
        return to.isEmpty()
                ? List.of()
                : List.copyOf(MachineKind.allOf(Runs.read(to, Console.of(spec))).stream()
                        .collect(Collectors.groupingBy(
                                kind -> kind.sample().label(),
                                LinkedHashMap::new,
                                Collectors.mapping(MachineKind::slowest, Collectors.toList())))
                        .values());
    }

    private void print(ClockShare share, List<RunCosts> here, List<List<RunCosts>> there, String javaVersion) {
        ImpactReport report = new ImpactReport(
                share,
                Optional.ofNullable(from).map(given -> Projections.of(share, here, there, javaVersion)),
                !there.isEmpty());
        Console.of(spec)
                .print(
                        format == TextOrJson.JSON
                                ? report.json()
                                : Markup.terminal().render(report.document()));
    }
}
