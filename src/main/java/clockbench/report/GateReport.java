package clockbench.report;

import clockbench.analysis.Check;
import clockbench.analysis.Figures;
import clockbench.analysis.Tolerance;
import java.util.List;
import java.util.stream.Stream;

/** A gate's checks, for a build log and for a CI server. */
public final class GateReport {
    private GateReport() {}

    public static String text(List<Check> checks) {
        long failed = count(checks, Check.Outcome.FAIL);
        return Markup.lines(checks.stream().map(check -> check.outcome() + "  " + Markup.oneLine(check.explanation())))
                + (checks.stream().anyMatch(check -> check.rule().equals("baseline")) ? "\n" + Tolerance.DRIFT : "")
                + "\nThe gate " + (failed > 0 ? "failed: " : "passed: ") + Figures.count(failed, "failure") + ", "
                + Figures.count(count(checks, Check.Outcome.WARN), "warning") + ".\n";
    }

    public static String junit(List<Check> checks) {
        return suite(
                checks.size(),
                count(checks, Check.Outcome.FAIL),
                0,
                checks.stream()
                        .map(check -> testCase(
                                check.rule(),
                                check.subject(),
                                check.outcome() == Check.Outcome.FAIL ? "failure" : "system-out",
                                (check.outcome() == Check.Outcome.WARN ? "Warning: " : "") + check.explanation())));
    }

    /** Replaces the file of an earlier pass, which a CI server would otherwise show. */
    public static String junitError(String message) {
        return suite(1, 0, 1, Stream.of(testCase("gate", "rules", "error", message)));
    }

    private static String suite(int tests, long failures, int errors, Stream<String> cases) {
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"clockbench\" tests=\"" + tests
                + "\" failures=\"" + failures + "\" errors=\"" + errors + "\" skipped=\"0\">\n" + Markup.lines(cases)
                + "\n</testsuite>\n";
    }

    private static String testCase(String rule, String subject, String element, String text) {
        String message = element.equals("system-out") ? "" : " message=\"" + xml(text) + "\"";
        return "  <testcase classname=\"clockbench." + rule + "\" name=\"" + xml(subject) + "\"><" + element + message
                + ">" + xml(text) + "</" + element + "></testcase>";
    }

    private static String xml(String text) {
        return Xml.escape(Markup.oneLine(text));
    }

    private static long count(List<Check> checks, Check.Outcome outcome) {
        return checks.stream().filter(check -> check.outcome() == outcome).count();
    }
}
