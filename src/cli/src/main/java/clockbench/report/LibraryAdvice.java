package clockbench.report;

import static clockbench.bench.Catalogue.COARSE_CACHED;
import static clockbench.bench.Catalogue.COARSE_FFM;
import static clockbench.bench.Catalogue.COARSE_JNA;
import static clockbench.bench.Catalogue.COARSE_JNI;
import static clockbench.bench.Catalogue.COARSE_KERNEL_PAGE;
import static clockbench.bench.Catalogue.COARSE_KERNEL_PAGE_MONOTONIC;
import static clockbench.bench.Catalogue.CURRENT_TIME_MILLIS;
import static clockbench.bench.Catalogue.FINE_COUNTER;
import static clockbench.bench.Catalogue.FINE_COUNTER_ORDERED;
import static clockbench.bench.Catalogue.NANO_TIME;
import static clockbench.bench.Catalogue.SPAN_COUNTER;
import static clockbench.bench.Catalogue.SPAN_JDK;

import clockbench.bench.Catalogue;
import clockbench.document.Block;
import clockbench.judge.RunCosts;
import clockbench.result.Run;
import clockbench.stats.Figures;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which of the library's clocks to take on a slow machine, or that none is worth it. */
final class LibraryAdvice {
    /** A clock is worth a change of code only if it is this many times cheaper, and saves this much per read. */
    private static final double WORTHWHILE_RATIO = 1.5;

    private static final double WORTHWHILE_NANOS = 5;

    private record Choice(Catalogue row, String call) {}

    /** The first of {@code jdkRows} that was measured stands for the JDK. The choices run from the safest. */
    private record Need(String purpose, List<Catalogue> jdkRows, List<Choice> choices) {}

    private record Priced(String name, double nanos) {
        boolean isWorthMoreThan(Priced other) {
            return nanos * WORTHWHILE_RATIO <= other.nanos && nanos + WORTHWHILE_NANOS <= other.nanos;
        }

        String shown() {
            return name + " at " + Figures.of(nanos) + " ns";
        }
    }

    private static final List<Need> NEEDS = List.of(
            new Need(
                    "timestamps and time-outs to within some 10 ms",
                    List.of(CURRENT_TIME_MILLIS, NANO_TIME),
                    List.of(
                            new Choice(COARSE_FFM, "Clocks.coarseWall()"),
                            new Choice(COARSE_JNI, "Clocks.coarseWall()"),
                            new Choice(COARSE_KERNEL_PAGE, "Clocks.coarseWall(KERNEL_PAGE)"),
                            new Choice(COARSE_KERNEL_PAGE_MONOTONIC, "Clocks.coarseMonotonic(KERNEL_PAGE)"),
                            new Choice(COARSE_JNA, "Clocks.coarseWall(JNA)"),
                            new Choice(COARSE_CACHED, "Clocks.cached(period)"))),
            new Need(
                    "full resolution",
                    List.of(NANO_TIME),
                    List.of(
                            new Choice(FINE_COUNTER_ORDERED, "Clocks.fineMonotonic(COUNTER_ORDERED)"),
                            new Choice(FINE_COUNTER, "Clocks.fineMonotonic(COUNTER)"))),
            new Need(
                    "tracing spans",
                    List.of(SPAN_JDK),
                    List.of(new Choice(SPAN_COUNTER, "Clocks.fineMonotonic(COUNTER)"))));

    private LibraryAdvice() {}

    /** Gives nothing for a run that measured none of the library's clocks on one thread. */
    static List<Block> of(Run run) {
        RunCosts active = RunCosts.of(run);
        List<String> advice =
                NEEDS.stream().flatMap(need -> advise(need, active).stream()).toList();
        if (advice.isEmpty()) {
            return List.of();
        }
        return List.of(
                new Block.Heading("If no cure above can be used: a clock from the library"),
                new Block.Bullets(advice),
                new Block.Paragraph("At a million reads a second, each 10 ns saved is 1% of a core."
                        + " Read the risks in docs/clocks.md before you name a mechanism."));
    }

    private static Optional<String> advise(Need need, RunCosts machine) {
        List<Priced> measured = need.choices().stream()
                .flatMap(choice -> price(choice.call(), choice.row(), machine))
                .toList();
        if (measured.isEmpty()) {
            return Optional.empty();
        }
        String answer = need.jdkRows().stream()
                .flatMap(row -> price(row.method(), row, machine))
                .findFirst()
                .map(jdk -> choose(measured, jdk))
                .orElse("this run cannot tell: measure " + need.jdkRows().get(0).method() + " too");
        return Optional.of("For " + need.purpose() + ", " + answer + ".");
    }

    private static String choose(List<Priced> measured, Priced jdk) {
        return firstWorthMoreThan(jdk, measured)
                .map(safest -> "take " + safest.shown() + ", against " + jdk.shown()
                        + firstWorthMoreThan(safest, measured)
                                .map(faster -> ". If that still shows in a profile, take " + faster.shown())
                                .orElse(""))
                .orElse("no clock that was measured is worth it: keep " + jdk.shown());
    }

    private static Optional<Priced> firstWorthMoreThan(Priced other, List<Priced> measured) {
        return measured.stream().filter(clock -> clock.isWorthMoreThan(other)).findFirst();
    }

    private static Stream<Priced> price(String name, Catalogue entry, RunCosts machine) {
        return machine.clocksource().row(entry.method(), 1).flatMap(machine::figure).stream()
                .map(cost -> new Priced(name, cost.value()));
    }
}
