package clockbench.cli;

import clockbench.compare.ComparedMachine;
import clockbench.error.BadInputException;
import clockbench.impact.ClockShare;
import clockbench.impact.CollapsedStacks;
import clockbench.impact.Projection;
import clockbench.report.ImpactReport;
import clockbench.report.Markup;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Tell from your application's profile how much the clock matters to it.")
final class ImpactCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "PROFILE", description = "Collapsed stacks, from async-profiler or perf.")
    private Path profile;

    @Option(names = "--from", paramLabel = "RUN", description = "A run of the machine on which the profile was taken.")
    private @Nullable Path from;

    @Option(
            names = "--to",
            paramLabel = "RUN",
            description = "A run of the candidate. Default: --from's other clocksources and coarse clocks.")
    private @Nullable Path to;

    @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
    private TextOrJson format = TextOrJson.TEXT;

    @Override
    public Integer call() {
        if (from == null && to != null) {
            throw new BadInputException("--to needs --from, a run of the machine on which the profile was taken");
        }
        // The runs are read first, so that a wrong path is refused before a long profile is.
        ComparedMachine here = from == null ? null : Runs.jvmsOfOneMachine(from).get(0);
        ComparedMachine there = to == null || here == null ? null : here.counterpartAmong(Runs.jvmsOfOneMachine(to));
        ClockShare share = new ClockShare();
        CollapsedStacks.read(profile, share::add);
        List<Projection> projections = List.of();
        if (here != null) {
            projections = there == null
                    ? Projection.within(share.clockShare(), here)
                    : Projection.between(share.clockShare(), here, there);
        }
        Console.of(spec)
                .print(
                        format == TextOrJson.JSON
                                ? ImpactReport.json(share, projections)
                                : Markup.text().render(ImpactReport.document(share, projections)));
        return 0;
    }
}
