package clockbench.gate;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.judge.Outcome;
import clockbench.measure.forks.PairRunner;
import clockbench.result.JarComparison;
import clockbench.result.PairedRow;
import clockbench.result.PairedRow.Pair;
import clockbench.result.PairedRow.Status;
import clockbench.result.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgainstRuleTest {
    private static final AgainstRule RULE = new AgainstRule(0.25);

    private static PairedRow row(List<Pair> pairs) {
        return new PairedRow("put", 1, Status.BY_ITERATIONS, "", pairs, List.of());
    }

    /** The old jar takes 100 ns in every fork. */
    private static PairedRow costing(double... newNanos) {
        return row(DoubleStream.of(newNanos)
                .mapToObj(nanos -> new Pair(nanos, 100, true, 0, 0))
                .toList());
    }

    private static List<Check> check(boolean named, PairedRow... rows) {
        return RULE.check(new JarComparison("", "17", "1.37", "1.37", 0.25, named, List.of(rows)));
    }

    private static Outcome outcome(PairedRow row) {
        return Check.worst(check(false, row));
    }

    @Test
    void theWholeIntervalMustLieOnOneSideOfTheMargin() {
        // With three pairs the interval is 9.92 standard errors each way, which here is 5.7 ns.
        assertThat(outcome(costing(117, 118, 119))).isEqualTo(Outcome.PASS);
        assertThat(outcome(costing(121, 122, 123))).isEqualTo(Outcome.COULD_NOT_CHECK);
        assertThat(outcome(costing(127, 128, 129))).isEqualTo(Outcome.COULD_NOT_CHECK);
        assertThat(outcome(costing(131, 132, 133))).isEqualTo(Outcome.FAIL);
        assertThat(outcome(costing(100, 100))).isEqualTo(Outcome.COULD_NOT_CHECK);
    }

    @Test
    void pairingCancelsAMachineThatChangesSpeedBetweenForks() {
        assertThat(outcome(row(Stream.of(100, 250, 170)
                        .map(nanos -> new Pair(nanos + 1, nanos, true, 0, 0))
                        .toList())))
                .isEqualTo(Outcome.PASS);
    }

    /** The forks' ratios vary by 8%, and the gate adds pairs until the row is decided. */
    @ParameterizedTest
    @CsvSource({
        // the true ratio, and the least and most of 2000 gates that may fail, and pass
        "1.0,  0,    0,    1990, 2000",
        "1.25, 0,    70,   0,    70",
        "1.5,  1990, 2000, 0,    0"
    })
    void lookingAfterEveryPairRaisesFewFalseAlarms(
            double truth, int leastFails, int mostFails, int leastPasses, int mostPasses) {
        Random random = new Random(38);
        List<Outcome> outcomes = new ArrayList<>();
        for (int gate = 0; gate < 2000; gate++) {
            List<Pair> pairs = new ArrayList<>();
            while (pairs.size() < PairRunner.MOST_PAIRS && RULE.needsMoreForks(row(pairs))) {
                pairs.add(new Pair(100 * truth * Math.exp(0.08 * random.nextGaussian()), 100, true, 0, 0));
            }
            outcomes.add(outcome(row(pairs)));
        }
        assertThat(outcomes).filteredOn(Outcome.FAIL::equals).hasSizeBetween(leastFails, mostFails);
        assertThat(outcomes).filteredOn(Outcome.PASS::equals).hasSizeBetween(leastPasses, mostPasses);
    }

    @ParameterizedTest
    @CsvSource({"1, 0, FAIL", "0.2, 0, FAIL", "0.02, 0, PASS", "1, 1, PASS", "0, 1, PASS", "2, 1, FAIL"})
    void moreWorkInTheBackgroundFailsThoughTheCostIsTheSame(double newCpus, double oldCpus, Outcome expected) {
        assertThat(outcome(row(DoubleStream.of(0.99, 1, 1.01)
                        .mapToObj(noise -> new Pair(100, 100, true, noise * newCpus, oldCpus))
                        .toList())))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "ONLY_IN_NEW,   NOTE, NOTE",
        "ONLY_IN_OLD,   WARN, WARN",
        "FAILS_IN_NEW,  FAIL, FAIL",
        "FAILS_IN_OLD,  WARN, COULD_NOT_CHECK",
        "FAILS_IN_BOTH, WARN, COULD_NOT_CHECK",
        "NOT_ALIKE,     WARN, COULD_NOT_CHECK"
    })
    void aRowThatCouldNotBeComparedIsNamed(Status status, Outcome amongAll, Outcome whenNamed) {
        PairedRow odd = new PairedRow(new Task("odd", 1), status);
        PairedRow same = costing(99, 100, 101);
        assertThat(Check.worst(check(false, odd, same))).isEqualTo(amongAll);
        assertThat(Check.worst(check(true, odd, same))).isEqualTo(whenNamed);
        assertThat(check(false, odd, same).get(0).explanation()).startsWith("odd ");
        assertThat(outcome(odd).passes()).as("with no other row").isFalse();
    }
}
