package clockbench.gate;

import clockbench.document.Markup;
import clockbench.gate.Check.Outcome;
import clockbench.result.Labels;
import clockbench.stats.Figures;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** A gate's checks, for a build log. */
public final class GateReport {
    private static final int MOST_NAMED = 20;
    private static final int INDENT = "PASS  ".length();

    private GateReport() {}

    /** With {@code warnOnly}, adds that a failure stops nothing. */
    public static String text(List<Check> checks, boolean warnOnly) {
        Outcome worst = Check.worst(checks);
        long open = count(checks, Outcome.OPEN);
        String ending = "The gate "
                + (worst == Outcome.FAIL ? "failed: " : worst == Outcome.OPEN ? "could not check: " : "passed: ")
                + Figures.count(count(checks, Outcome.FAIL), "failure") + ", "
                + (open == 0 ? "" : open + " not checked, ")
                + Figures.count(count(checks, Outcome.WARN), "warning") + "." + machines(checks) + " " + advice(worst)
                + (warnOnly && worst.compareTo(Outcome.WARN) > 0 ? " With --warn-only, that stops nothing." : "");
        return Markup.lines(checks.stream().map(GateReport::labelled)) + "\n"
                + Markup.wrapped(Markup.oneLine(ending), 0) + "\n";
    }

    private static String labelled(Check check) {
        String label = check.outcome() == Outcome.OPEN
                ? "COULD NOT CHECK"
                : check.outcome().name();
        return Markup.wrapped(label + "  " + Markup.oneLine(line(check)), INDENT);
    }

    private static String advice(Outcome worst) {
        return switch (worst) {
            case FAIL -> "Do not move to a machine that fails.";
            case OPEN -> "That is not a pass: mend what could not be checked, and try again.";
            case WARN, NOTE, PASS -> "Nothing checked here speaks against moving.";
        };
    }

    static String line(Check check) {
        return (check.machine().isEmpty() ? "" : check.machine() + ": ") + check.explanation();
    }

    /** Returns the first reason why a gate could not check, for its error line. */
    public static String firstOpen(List<Check> checks) {
        return checks.stream()
                .filter(check -> check.outcome() == Outcome.OPEN)
                .findFirst()
                .map(GateReport::line)
                .orElse("nothing was checked");
    }

    /** Names each machine that failed or went unchecked, where there are several. */
    private static String machines(List<Check> checks) {
        Map<String, Outcome> worst = new LinkedHashMap<>();
        checks.stream()
                .filter(check -> !check.machine().isEmpty())
                .forEach(check ->
                        worst.merge(check.machine(), check.outcome(), BinaryOperator.maxBy(Comparator.naturalOrder())));
        long fine = worst.values().stream()
                .filter(outcome -> outcome.compareTo(Outcome.WARN) <= 0)
                .count();
        return worst.isEmpty()
                ? ""
                : " " + fine + " of " + worst.size() + " passed." + named(" Failed: ", worst, Outcome.FAIL)
                        + named(" Not checked: ", worst, Outcome.OPEN);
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
