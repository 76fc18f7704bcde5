package clockbench.fleet;

import clockbench.judge.Comparison;
import clockbench.judge.Conclusion;
import clockbench.judge.RowComparison;
import clockbench.judge.Verdict;
import clockbench.result.Labels;
import clockbench.stats.Figures;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The verdicts of {@code compare} in words. */
final class VerdictWords {
    private static final int MOST_NAMED = 3;

    private VerdictWords() {}

    static String of(KindStanding kind) {
        return kind.nodes().size() == 1
                ? sentence(kind.slowest().comparison())
                : kind.kind().name() + ": " + nodes(kind) + ".";
    }

    /** Gives "7 of 8 fine; node-1 is 3.1 times slower", for a kind that has several nodes. */
    static String nodes(KindStanding kind) {
        List<Standing> slower = kind.nodes().stream()
                .filter(node -> node.conclusion().verdict() == Verdict.SLOWER)
                .toList();
        List<Standing> open = kind.nodes().stream()
                .filter(node -> !node.conclusion().fine() && node.conclusion().verdict() != Verdict.SLOWER)
                .toList();
        return kind.fineNodes() + " of " + kind.nodes().size() + " no slower"
                + (slower.isEmpty()
                        ? ""
                        : "; " + members(slower) + (slower.size() == 1 ? " is " : " are up to ")
                                + times(kind.conclusion().ratio()) + " times slower"
                                + kind.conclusion()
                                        .compared()
                                        .map(row -> " on " + row.name())
                                        .orElse(""))
                + (open.isEmpty() ? "" : "; no verdict on " + members(open));
    }

    private static String members(List<Standing> nodes) {
        return Labels.listed(nodes.stream().map(node -> node.machine().member()).toList(), MOST_NAMED);
    }

    private static String times(double ratio) {
        return String.format(Locale.ROOT, ratio < 2 ? "%.2f" : "%.1f", ratio);
    }

    /** Says what a comparison found, and claims no more. */
    static String sentence(Comparison comparison) {
        boolean namesakes =
                comparison.candidate().name().equals(comparison.base().name());
        String subject = namesakes ? "The candidate" : comparison.candidate().name();
        String object = namesakes ? "the baseline" : comparison.base().name();
        return subject
                + (comparison.common().isEmpty()
                        ? " and " + object + " have no row in common"
                        : finding(comparison, object))
                + ".";
    }

    private static String finding(Comparison comparison, String object) {
        Conclusion conclusion = comparison.conclusion();
        RowComparison row = conclusion.row();
        if (row == null || !row.isCommon()) {
            return " may be slower than " + object + ": there is no verdict" + (row == null ? "" : " on " + row.name());
        }
        if (conclusion.verdict() == Verdict.SLOWER) {
            return " is slower than " + object + at(row);
        }
        if (!row.costs().ratio().hasInterval()) {
            return " has no verdict from so few forks, but looks " + look(comparison, object);
        }
        if (!conclusion.fine()) {
            return " may be slower than " + object + at(row);
        }
        return switch (conclusion.verdict()) {
            case FASTER -> " is faster than " + object + at(row);
            case INCONCLUSIVE ->
                " is no slower than " + object + (row.ratio() < 1 ? ", and may be faster" : "") + at(row);
            default ->
                " is within " + row.tolerance().eitherInWords() + " of " + object + " on every row that both measured"
                        + at(row);
        };
    }

    /** Says which way figures point that are too thin for a verdict. One slower row outweighs the faster ones. */
    private static String look(Comparison comparison, String object) {
        double beyond = 1 + comparison.tolerance().margin();
        List<RowComparison> rows = comparison.common();
        RowComparison slowest = Collections.max(rows, Comparator.comparingDouble(RowComparison::ratio));
        RowComparison fastest = Collections.min(rows, Comparator.comparingDouble(RowComparison::ratio));
        if (slowest.ratio() > beyond) {
            return "slower than " + object + at(slowest);
        }
        return fastest.ratio() * beyond < 1
                ? "faster than " + object + at(fastest)
                : "much like " + object + at(slowest);
    }

    private static String at(RowComparison row) {
        return ": " + row.name() + " takes "
                + Figures.of(row.costs().candidate().value()) + " ns against "
                + Figures.of(row.costs().base().value()) + " ns (" + Figures.of(row.ratio()) + "x)";
    }

    /** Says which cost each sort of row is compared by. */
    static String bases(Stream<RowComparison> rows) {
        return rows.map(row -> row.costs().basis())
                .distinct()
                .sorted()
                .map(basis -> switch (basis) {
                    case QUIET ->
                        "A clock's figure is its fastest iteration, raised if background load does not explain its slower ones.";
                    case MEAN -> "A mean includes the code's own pauses.";
                    case TYPICAL ->
                        "The median serves for waits, and where a run recorded nothing better; other work on a machine inflates it.";
                })
                .collect(Collectors.joining(" "));
    }
}
