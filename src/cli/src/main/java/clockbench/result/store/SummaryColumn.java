package clockbench.result.store;

import clockbench.host.Fact;
import clockbench.probe.ClockProfile;
import clockbench.probe.Probe;
import clockbench.result.Clocksource;
import clockbench.result.FastestIteration;
import clockbench.result.OwnTime;
import clockbench.result.Row;
import clockbench.result.RowFacts;
import clockbench.result.Run;
import clockbench.result.Warning;
import clockbench.stats.Estimate;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column of {@code summary.csv}, and where its value comes from. {@link #ALL} is the one table of them: a new probe
 * or fact joins it by its own constant, and a new figure of a row by a line here.
 */
public record SummaryColumn(String name, Function<Line, Object> value) {
    /** One line of the file. */
    record Line(Run run, Clocksource clocksource, Row row) {}

    /**
     * The version comes last and is never empty, so that a row which lost its end shows it. A new column goes just before
     * it, so that a script which counts columns still finds the others. Its name must be one that nobody would have
     * given a column of their own, so not {@code mode} but {@code jmh_mode}.
     */
    public static final List<SummaryColumn> ALL = Stream.of(
                    Stream.of(
                            new SummaryColumn("run", line -> line.run().id()),
                            new SummaryColumn("label", line -> line.run().label()),
                            new SummaryColumn(
                                    "clocksource", line -> line.clocksource().name()),
                            new SummaryColumn(
                                    "active", line -> line.clocksource().active()),
                            new SummaryColumn("benchmark", line -> line.row().benchmark()),
                            new SummaryColumn("threads", line -> line.row().threads())),
                    estimate("ns_per_op", "ci", Row::cost),
                    Stream.of(new SummaryColumn("forks", SummaryColumn::forks)),
                    estimate("ratio", "ratio", Row::ratio),
                    Stream.of(new SummaryColumn("note", line -> line.row().note())),
                    Stream.of(Probe.values()).filter(probe -> !probe.isOfNtp()).map(SummaryColumn::probe),
                    IntStream.range(0, ClockProfile.KEYS.size()).mapToObj(SummaryColumn::profile),
                    Stream.of(Fact.values()).filter(fact -> !fact.isOfARun()).map(SummaryColumn::fact),
                    Stream.of(
                            new SummaryColumn("started", line -> line.run().started()),
                            new SummaryColumn("complete", line -> line.run().complete()),
                            new SummaryColumn(
                                    "warnings",
                                    line -> Warning.paragraph(line.run().warnings())),
                            part("quiet_ns", Row::fastest, FastestIteration::nanos),
                            part("quiet_error", Row::fastest, FastestIteration::error)),
                    Stream.of(fact(Fact.JVM_ARGS), fact(Fact.BLACKHOLE)),
                    Stream.of(new SummaryColumn("jvm_base", line -> line.run().jvmBase())),
                    estimate("jvm_ratio", "jvm_ratio", Row::jvmRatio),
                    Stream.of(
                            fact(Fact.NODE),
                            part("mean_ns", Row::mean, Estimate::value),
                            part("mean_error_low", Row::mean, SummaryColumn::errorLow),
                            part("mean_error_high", Row::mean, SummaryColumn::errorHigh),
                            fact(Fact.THROTTLED_PERCENT)),
                    Stream.of(Probe.values()).filter(Probe::isOfNtp).map(SummaryColumn::probe),
                    Stream.of(Fact.values())
                            .filter(fact -> fact.compareTo(Fact.THROTTLED_PERCENT) > 0
                                    && fact.compareTo(Fact.DURATION_SECONDS) <= 0)
                            .map(SummaryColumn::fact),
                    Stream.of(part("quiet_repeated_ns", Row::fastest, FastestIteration::repeatedNanos)),
                    Stream.of(
                            new SummaryColumn("was_busy", line -> line.run().wasBusy()),
                            new SummaryColumn("plain_jmh", line -> line.run().isPlainJmh()),
                            rowFact("built_in", RowFacts::builtIn),
                            rowFact("jmh_name", RowFacts::fullName),
                            rowFact("jmh_mode", RowFacts::mode),
                            rowFact("jmh_batch_size", facts -> facts.batchSize() == 0 ? "" : facts.batchSize()),
                            rowFact("steady_state", RowFacts::steady),
                            rowFact("timed_per_call", RowFacts::timedPerCall),
                            rowFact(
                                    "parameter_names",
                                    facts -> String.join(RowFactCells.SEPARATOR, facts.parameterNames())),
                            rowFact(
                                    "secondary_results",
                                    facts -> String.join(RowFactCells.SEPARATOR, facts.secondaryResults()))),
                    Stream.of(
                            part("own_fastest_ns", Row::own, OwnTime::fastestNanos),
                            part("own_repeated_ns", Row::own, OwnTime::repeatedNanos),
                            part("own_median_ns", Row::own, OwnTime::medianNanos),
                            part("own_mean_ns", Row::own, own -> own.mean().value()),
                            part("own_mean_error_low", Row::own, own -> errorLow(own.mean())),
                            part("own_mean_error_high", Row::own, own -> errorHigh(own.mean())),
                            part("wait_ns", Row::own, OwnTime::waitNanos),
                            part("asleep_ns", Row::own, OwnTime::asleepNanos),
                            part("doubtful_ns", Row::own, OwnTime::doubtfulNanos)),
                    Stream.of(Fact.values())
                            .filter(fact -> fact.compareTo(Fact.DURATION_SECONDS) > 0)
                            .map(SummaryColumn::fact),
                    Stream.of(new SummaryColumn(FormatVersion.KEY, line -> FormatVersion.CURRENT)))
            .flatMap(Function.identity())
            .toList();

    private static final Set<String> NAMES =
            ALL.stream().map(SummaryColumn::name).collect(Collectors.toSet());

    /** Tells whether this release writes the column with this key. */
    public static boolean isOurs(String key) {
        return NAMES.contains(key);
    }

    private static SummaryColumn fact(Fact fact) {
        return new SummaryColumn(fact.key(), line -> line.run().host().get(fact));
    }

    private static SummaryColumn rowFact(String name, Function<RowFacts, Object> fact) {
        return new SummaryColumn(name, line -> fact.apply(line.row().facts()));
    }

    private static double errorLow(Estimate mean) {
        return mean.value() / mean.low() - 1;
    }

    private static double errorHigh(Estimate mean) {
        return mean.high() / mean.value() - 1;
    }

    private static Stream<SummaryColumn> estimate(String name, String bounds, Function<Row, @Nullable Estimate> of) {
        return Stream.of(
                part(name, of, Estimate::value),
                part(bounds + "_low", of, Estimate::low),
                part(bounds + "_high", of, Estimate::high));
    }

    private static <T> SummaryColumn part(String name, Function<Row, @Nullable T> whole, ToDoubleFunction<T> part) {
        return new SummaryColumn(name, line -> {
            T value = whole.apply(line.row());
            return value == null ? Double.NaN : part.applyAsDouble(value);
        });
    }

    private static Object forks(Line line) {
        return line.row().forks().isPresent() ? line.row().forks().getAsInt() : "";
    }

    private static SummaryColumn probe(Probe probe) {
        return new SummaryColumn(
                probe.column(),
                line -> probe.isNumber()
                        ? compact(line.clocksource().probes().number(probe))
                        : line.clocksource().probes().word(probe));
    }

    private static SummaryColumn profile(int index) {
        return new SummaryColumn(ClockProfile.KEYS.get(index), line -> {
            ClockProfile profile =
                    line.clocksource().probes().clocks().get(line.row().benchmark());
            return profile == null ? "" : compact(profile.values().get(index));
        });
    }

    private static Object compact(double number) {
        return number == Math.rint(number) ? (Object) (long) number : (Object) number;
    }
}
