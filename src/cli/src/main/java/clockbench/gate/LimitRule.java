package clockbench.gate;

import clockbench.fleet.Node;
import clockbench.judge.Judge;
import clockbench.judge.Outcome;
import clockbench.judge.RowCost;
import clockbench.judge.Tolerance;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.List;

/** The rule of {@code --max-ns}: a benchmark may cost at most so many nanoseconds, on its lowest number of threads. */
final class LimitRule {
    private static final String RULE = "max-ns";

    private LimitRule() {}

    /** Tells whether a limit's name means this row. A group's name stands for each of its members. */
    static boolean names(String typed, String row) {
        return row.equals(typed)
                || row.replaceFirst("^([^\\[:]*):[^\\[]*", "$1").equals(typed);
    }

    /** Gives a check for each current measurement of the benchmark. */
    static List<Check> checks(Node node, String benchmark, double limit) {
        List<RowCost> all = node.rows().values().stream().flatMap(List::stream).toList();
        List<RowCost> named = all.stream()
                .filter(row -> names(benchmark, row.row().benchmark()))
                .toList();
        int threads = named.stream().mapToInt(row -> row.row().threads()).min().orElse(0);
        return named.isEmpty()
                ? List.of(new Check(
                        RULE, benchmark, Outcome.COULD_NOT_CHECK, Gate.lacks(node.name(), benchmark, all.stream())))
                : named.stream()
                        .filter(row -> row.row().threads() == threads)
                        .map(row -> check(row, limit))
                        .toList();
    }

    private static Check check(RowCost row, double limit) {
        String name = row.row().benchmark();
        if (!row.isMeasured()) {
            return new Check(
                    RULE,
                    name,
                    Outcome.COULD_NOT_CHECK,
                    "there is no measurement of " + name + " to check: "
                            + row.row().note());
        }
        Estimate cost = row.nanos();
        String costs = name + " costs " + Figures.withInterval(cost) + " ns, ";
        String theLimit = " the limit of " + Tolerance.plain(limit) + " ns";
        if (cost.high() <= limit) {
            return new Check(RULE, name, Outcome.PASS, costs + "within" + theLimit);
        }
        if ((cost.hasInterval() ? cost.low() : cost.value()) > limit) {
            return new Check(RULE, name, Outcome.FAIL, costs + "over" + theLimit);
        }
        boolean doubtIsSmall = cost.value() <= limit && cost.high() < Judge.TWICE * limit;
        String remedy = cost.hasInterval()
                ? "; more --rounds or a dedicated core may settle it"
                : "; it was measured once, so use --rounds 2 or more";
        return new Check(
                "",
                RULE,
                name,
                doubtIsSmall ? Outcome.WARN : Outcome.COULD_NOT_CHECK,
                costs + "which may be either side of" + theLimit + remedy,
                true,
                null);
    }
}
