package clockbench.gate;

import clockbench.error.BadInputException;
import clockbench.host.Boot;
import clockbench.host.Clocksources;
import clockbench.io.AtomicFile;
import clockbench.measure.Measurement;
import clockbench.measure.Request;
import clockbench.measure.turns.Driver;
import clockbench.result.Plan;
import clockbench.result.Run;
import clockbench.result.store.RunFolder;
import clockbench.result.store.SummaryWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Gets a gate its measurement. It first waits for any other build's or sweep's, which may leave something to reuse, or
 * another clocksource.
 *
 * @param starting is given the plan, if there is to be any measuring
 */
public record GateRun(Request request, GateFolder folder, Consumer<Plan> starting, Consumer<String> say) {
    /** A measurement that cannot decide today's rules is not worth reusing. */
    public List<Run> runsFor(Gate gate, Optional<Duration> maxAge) {
        try (Measurement measurement = new Measurement(request, say)) {
            Reuse reuse = new Reuse(request, folder, maxAge, Boot.read(), say);
            return reuse.find(runs -> Fitness.decides(gate, runs))
                    .orElseGet(() -> measure(measurement, new UntilDecided(gate, request.rounds(), say), reuse));
        }
    }

    private List<Run> measure(Measurement measurement, Predicate<List<Run>> needsAnotherRound, Reuse reuse) {
        Plan plan = request.plan(List.of(Clocksources.current()));
        RunFolder results = RunFolder.under(folder.path(), plan);
        starting.accept(plan);
        return measurement.run(plan, results, Driver.NOBODY, needsAnotherRound, runs -> {
            reuse.keep(runs);
            say.accept("The results are in " + results.path());
        });
    }

    public GateResult writeBaseline(Path file) {
        if (Files.exists(file)) {
            throw new BadInputException(
                    "the baseline " + file + " exists, and is never overwritten; delete it to write another");
        }
        if (file.toAbsolutePath()
                .normalize()
                .equals(folder.summary().toAbsolutePath().normalize())) {
            throw new BadInputException(
                    "the next gate would replace " + file + "; give --write-baseline a file outside --out");
        }
        List<Run> runs;
        try (Measurement measurement = new Measurement(request, say)) {
            runs = measure(measurement, soFar -> false, new Reuse(request, folder, Optional.empty(), Boot.read(), say));
        }
        Optional<String> unfit = runs.stream()
                .flatMap(run -> Fitness.whyNoBaseline(run).stream())
                .findFirst();
        if (unfit.isPresent()) {
            throw new BadInputException("no baseline was written, since it would be too uncertain to decide anything: "
                    + unfit.get() + "; " + Fitness.REMEDY);
        }
        AtomicFile.write(file, SummaryWriter.write(runs));
        return GateResult.wroteBaseline(file);
    }
}
