package clockbench.fleet;

import clockbench.judge.Tolerance;
import clockbench.judge.Verdict;
import clockbench.result.Labels;
import clockbench.stats.Figures;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The verdicts of {@code compare} in words. */
final class VerdictWords {
    private static final int MOST_NAMED = 3;

    private VerdictWords() {}

    static String of(KindStanding kind) {
        return kind.nodes().size() == 1 ? sentence(kind.slowest()) : kind.name() + ": " + nodes(kind) + ".";
    }

    /** Gives "7 of 8 no slower; node-1 is 3.1 times slower", for a kind that has several nodes. */
    private static String nodes(KindStanding kind) {
        List<Standing> slower = kind.nodes().stream()
                .filter(node -> node.verdict() == Verdict.SLOWER)
                .toList();
        List<Standing> undecided = kind.nodes().stream()
                .filter(node -> !node.isNoSlower() && node.verdict() != Verdict.SLOWER)
                .toList();
        RowComparison row = kind.slowest().slowest();
        return kind.nodesNoSlower() + " of " + kind.nodes().size() + " no slower"
                + (slower.isEmpty() || row == null
                        ? ""
                        : "; " + members(slower) + (slower.size() == 1 ? " is " : " are up to ")
                                + String.format(Locale.ROOT, row.ratio() < 2 ? "%.2f" : "%.1f", row.ratio())
                                + " times slower on " + row.name())
                + (undecided.isEmpty() ? "" : "; no verdict on " + members(undecided));
    }

    private static String members(List<Standing> nodes) {
        return Labels.listed(nodes.stream().map(node -> node.node().member()).toList(), MOST_NAMED);
    }

    /** Says what a comparison found, and claims no more. */
    private static String sentence(Standing standing) {
        boolean shareAName = standing.node().name().equals(standing.baseline().name());
        String subject = shareAName ? "The candidate" : standing.node().name();
        String object = shareAName ? "the baseline" : standing.baseline().name();
        return subject
                + (standing.compared().isEmpty()
                        ? " and " + object + " have no row in common"
                        : finding(standing, object))
                + ".";
    }

    private static String finding(Standing standing, String object) {
        RowComparison row = standing.slowest();
        if (row == null || !row.isCompared()) {
            return " may be slower than " + object + ": there is no verdict" + (row == null ? "" : " on " + row.name());
        }
        Tolerance tolerance = row.margins().toCompare().of(row.shown());
        if (row.verdict() == Verdict.INCONCLUSIVE && !row.costs().hasInterval()) {
            String look = row.factor() <= 1 + tolerance.margin()
                    ? "much like "
                    : row.ratio() > 1 ? "slower than " : "faster than ";

            return " has no verdict from so few forks, but looks " + look + object + at(row);
        }
        return switch (row.verdict()) {
            case SLOWER -> " is slower than " + object + at(row);
            case FASTER -> " is faster than " + object + at(row);
            case SAME ->
                " is within " + tolerance.eitherInWords() + " of " + object + " on every row that a check covers"
                        + at(row);
            default ->
                !row.mayBeSlower()
                        ? " is no slower than " + object + (row.ratio() < 1 ? ", and may be faster" : "") + at(row)
                        : row.ratio() > 1
                                ? " may be slower than " + object + at(row)
                                : " has no verdict against " + object + ": " + row.name() + " is too uncertain, at "
                                        + Figures.ratio(row.costs().ratio());
        };
    }

    private static String at(RowComparison row) {
        return ": " + row.name() + " takes " + row.costs().inWords();
    }

    /** Says which cost each sort of row is compared by. */
    static String bases(Stream<RowComparison> rows) {
        return rows.map(row -> row.shown().basis())
                .distinct()
                .sorted()
                .map(basis -> switch (basis) {
                    case FASTEST ->
                        "A clock's figure is its fastest iteration, raised if background load does not explain its slower ones.";
                    case MEAN -> "A mean includes the code's own pauses.";
                    case MEDIAN ->
                        "The median serves for waits, and where a run recorded nothing better; other work on a machine inflates it.";
                })
                .collect(Collectors.joining(" "));
    }
}
