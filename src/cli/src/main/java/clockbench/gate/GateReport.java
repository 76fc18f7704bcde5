package clockbench.gate;

import clockbench.document.Block;
import clockbench.document.Column;
import clockbench.document.Document;
import clockbench.document.Markup;
import clockbench.judge.Outcome;
import clockbench.result.Labels;
import clockbench.stats.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** A gate's checks, as text for a build's log and as Markdown for a job's summary or a pull request. */
final class GateReport {
    /** Starts the Markdown, by which a gate knows the file for its own. No renderer shows it. */
    static final String MARK = "<!-- clockbench -->\n\n";

    private static final int MOST_NAMED = 20;
    private static final int MOST_PASSING_ROWS = 20;
    private static final int INDENT = "PASS  ".length();

    private static final List<Column<Check>> TABLE = List.of(
            Column.words("Result", check -> check.outcome().word()),
            Column.words(
                    "Benchmark", check -> (check.machine().isEmpty() ? "" : check.machine() + ": ") + check.subject()),
            Column.figures("Before", check -> Figures.time(costs(check).baseNanos())),
            Column.figures("After", check -> Figures.time(costs(check).candidateNanos())),
            Column.figures("Ratio [range]", check -> Figures.ratio(costs(check).ratio())));

    private GateReport() {}

    static String text(List<Check> checks, Leniency leniency) {
        Stream<String> lines = checks.stream()
                .map(check -> Markup.wrapped(check.outcome().word() + "  " + Markup.oneLine(check.line()), INDENT));
        return Markup.lines(lines) + "\n"
                + Markup.wrapped(Markup.oneLine(counts(checks) + " " + advice(checks, leniency)), 0) + "\n";
    }

    /** Gives the verdict, a table of the rows with the worst first, and every line that the table does not explain. */
    static String markdown(List<Check> checks, Leniency leniency) {
        List<Check> worstFirst =
                checks.stream().sorted(Check.WORST_LAST.reversed()).toList();
        List<Check> rows =
                worstFirst.stream().filter(check -> check.costs() != null).toList();
        int shown = (int) Math.min(
                rows.size(),
                rows.stream().filter(row -> !row.outcome().passes()).count() + MOST_PASSING_ROWS);
        Stream<String> lines = worstFirst.stream()
                .filter(check -> check.costs() == null || check.outcome() == Outcome.COULD_NOT_CHECK)
                .map(check -> check.outcome().word() + ": " + check.line());
        Stream<String> more = Stream.of(Figures.count(rows.size() - shown, "more row") + " passed.")
                .filter(line -> shown < rows.size());
        return markdown(
                new Block.Callout("", counts(checks), advice(checks, leniency)),
                Column.table(TABLE, rows.subList(0, shown)),
                new Block.Bullets(Stream.concat(more, lines).toList()));
    }

    static String markdown(Block... blocks) {
        return MARK + Markup.markdown().render(new Document("", List.of(blocks)));
    }

    private static Check.Costs costs(Check check) {
        return Objects.requireNonNull(check.costs());
    }

    private static String counts(List<Check> checks) {
        Outcome worst = Check.worst(checks);
        long unchecked = count(checks, Outcome.COULD_NOT_CHECK);
        return "The gate " + (worst.passes() ? "passed: " : worst == Outcome.FAIL ? "failed: " : "could not check: ")
                + Figures.count(count(checks, Outcome.FAIL), "failure") + ", "
                + (unchecked == 0 ? "" : unchecked + " not checked, ")
                + Figures.count(count(checks, Outcome.WARN), "warning") + "." + machines(checks);
    }

    /** A team's code may be slower through a commit as well as through a machine, so it gets words that fit both. */
    private static String advice(List<Check> checks, Leniency leniency) {
        Outcome worst = Check.worst(checks);
        boolean isOfCode = isAboutCode(checks);
        String advice = worst.passes()
                ? isOfCode ? "No benchmark was found to be slower." : "Nothing checked here speaks against moving."
                : worst == Outcome.FAIL
                        ? isOfCode
                                ? "Find what made the code slower before you go on."
                                : "Do not move to a machine that fails."
                        : "That is not a pass: mend what could not be checked, and try again.";
        return advice
                + (!worst.passes() && leniency.allows(worst)
                        ? " With " + leniency.flag() + ", that stops nothing."
                        : "");
    }

    /** Tells whether all that failed, or where nothing did all that was compared, is a team's own code. */
    static boolean isAboutCode(List<Check> checks) {
        boolean failed = Check.worst(checks) == Outcome.FAIL;
        List<Check> deciding = checks.stream()
                .filter(check -> failed ? check.outcome() == Outcome.FAIL : check.costs() != null)
                .toList();
        return !deciding.isEmpty() && deciding.stream().allMatch(Check::isOfCode);
    }

    /** Names each machine that failed or went unchecked, where there are several. */
    private static String machines(List<Check> checks) {
        Map<String, Outcome> worst = new TreeMap<>();
        checks.stream()
                .filter(check -> !check.machine().isEmpty())
                .forEach(check ->
                        worst.merge(check.machine(), check.outcome(), BinaryOperator.maxBy(Comparator.naturalOrder())));
        return worst.isEmpty()
                ? ""
                : " " + worst.values().stream().filter(Outcome::passes).count() + " of " + worst.size() + " passed."
                        + named(" Failed: ", worst, Outcome.FAIL)
                        + named(" Not checked: ", worst, Outcome.COULD_NOT_CHECK);
    }

    private static String named(String lead, Map<String, Outcome> worst, Outcome outcome) {
        List<String> names = worst.keySet().stream()
                .filter(name -> worst.get(name) == outcome)
                .toList();
        return names.isEmpty() ? "" : lead + Labels.listed(names, MOST_NAMED) + ".";
    }

    private static long count(List<Check> checks, Outcome outcome) {
        return checks.stream().filter(check -> check.outcome() == outcome).count();
    }
}
