package clockbench.gate;

import clockbench.error.BadInputException;
import clockbench.fleet.Baseline;
import clockbench.host.Boot;
import clockbench.host.Clocksources;
import clockbench.io.AtomicFile;
import clockbench.io.TextFile;
import clockbench.measure.Measurement;
import clockbench.measure.Request;
import clockbench.measure.forks.Driver;
import clockbench.result.Labels;
import clockbench.result.Plan;
import clockbench.result.Run;
import clockbench.result.store.RunFolder;
import clockbench.result.store.SummaryReader;
import clockbench.result.store.SummaryWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Gets a gate its measurement. It first waits for any other build's or sweep's, which may leave something to reuse, or
 * another clocksource.
 *
 * @param requests are measured one after the other
 * @param starting is given the first plan, if there is to be any measuring
 */
public record GateRun(List<Request> requests, GateFolder folder, Consumer<Plan> starting, Consumer<String> say) {

    /** A measurement that cannot decide today's rules is not worth reusing. */
    public List<Run> runsFor(Gate gate, Optional<Duration> maxAge) {
        return measure(
                maxAge, runs -> Fitness.decides(gate, runs), request -> new UntilDecided(gate, request.rounds(), say));
    }

    private List<Run> measure(
            Optional<Duration> maxAge,
            Predicate<List<Run>> isWorthReusing,
            Function<Request, Predicate<List<Run>>> needsAnotherRound) {
        List<Run> measured = new ArrayList<>();
        Reuse reuse = null;
        for (Request request : requests) {
            try (Measurement measurement = new Measurement(request, say)) {
                Plan plan = request.plan(List.of(Clocksources.current()));
                if (reuse == null) {
                    reuse = new Reuse(requests, folder, maxAge, Boot.read(), say);
                    Optional<List<Run>> kept = reuse.find(isWorthReusing);
                    if (kept.isPresent()) {
                        return kept.get();
                    }
                    starting.accept(plan);
                }
                Reuse keeper = reuse;
                RunFolder results = RunFolder.under(folder.path(), plan);
                measurement.run(plan, results, Driver.NOBODY, needsAnotherRound.apply(request), runs -> {
                    measured.addAll(runs);
                    keeper.keep(measured);
                    say.accept("The results are in " + results.path());
                });
            }
        }
        return measured;
    }

    /** With {@code replace}, an old baseline stays as it is until the new one has been measured and found fit. */
    public GateResult writeBaseline(Path file, boolean replace) {
        if (Files.exists(file) && !replace) {
            throw new BadInputException("the baseline " + file + " exists; add --replace to write it again");
        }
        if (Files.exists(file)) {
            requireABaseline(file);
        }
        if (file.toAbsolutePath()
                .normalize()
                .equals(folder.summary().toAbsolutePath().normalize())) {
            throw new BadInputException(
                    "the next gate would replace " + file + "; give --write-baseline a file outside --out");
        }
        List<Run> runs = measure(Optional.empty(), kept -> false, request -> soFar -> false);
        Baseline baseline = Baseline.of(runs, List.of());
        Optional<String> doubt = Fitness.uncertainRows(baseline);
        if (!Fitness.canJudgeAnyRow(baseline)) {
            throw new BadInputException("no baseline was written, since no row of it could be judged: "
                    + doubt.orElse("clockbench report " + folder.summary() + " shows its rows and warnings"));
        }
        AtomicFile.write(file, SummaryWriter.write(runs));
        return GateResult.wroteBaseline(file, doubt);
    }

    /** A slip of the hand must not replace a pom, or a file that holds a whole fleet's runs. */
    private static void requireABaseline(Path file) {
        try {
            Labels.ofOneKind(file.toString(), SummaryReader.read(file.toString(), TextFile.read(file)), null, "");
        } catch (BadInputException e) {
            throw new BadInputException("--replace replaces only the baseline of one machine, and " + file
                    + " does not read as one; name another file, or delete this one");
        }
    }
}
