package clockbench.gate;

import clockbench.doctor.Brief;
import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.document.Markup;
import clockbench.error.WorkFailedException;
import clockbench.result.Run;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;

/**
 * How a gate ended, for a person, a CI server and a build tool.
 *
 * @param report for the log
 * @param reason why it stops a build, if it does
 * @param junit never holds an error's own words, which may quote a user's exception or option: CI servers publish it
 */
public record GateResult(Ending ending, String report, String reason, String junit) {
    /** The first two stop no build. The Maven plugin knows these by name. */
    public enum Ending {
        PASSED,
        /** There is something to read: a doubt, or a broken rule under {@code --warn-only}. */
        WARNED,
        FAILED,
        /** The input was bad, or a rule could not be checked. */
        UNCHECKED,
        /** The input may be right, but the work failed. */
        BROKEN
    }

    public static final GateResult UNFINISHED = new GateResult(
            Ending.BROKEN,
            "",
            "",
            JunitReport.ofError("the gate began, and has not finished; it may have been stopped"));

    private static final String SEE_THE_LOG = "; the gate's log gives the cause and the remedy";

    /** Takes the runs of this machine, which explain a failure, or else none. */
    public static GateResult of(List<Check> checks, List<Run> here, boolean warnOnly) {
        Check.Outcome worst = Check.worst(checks);
        String advice = worst == Check.Outcome.FAIL && !here.isEmpty() ? advice(here) : "";
        String report = GateReport.text(checks, warnOnly) + advice;
        String junit = JunitReport.of(checks, warnOnly);
        if (worst.compareTo(Check.Outcome.WARN) < 0) {
            return new GateResult(Ending.PASSED, report, "", junit);
        }
        if (warnOnly || worst == Check.Outcome.WARN) {
            return new GateResult(Ending.WARNED, report, "", junit);
        }
        if (worst == Check.Outcome.OPEN) {
            return new GateResult(Ending.UNCHECKED, report, GateReport.firstOpen(checks), junit);
        }
        String failed = checks.stream()
                .filter(check -> check.outcome() == worst)
                .map(check -> "FAIL  " + Markup.oneLine(GateReport.line(check)) + "\n")
                .collect(Collectors.joining());
        return new GateResult(Ending.FAILED, report, (failed + advice).strip(), junit);
    }

    private static String advice(List<Run> here) {
        return here.stream()
                .map(run -> Diagnosis.of(Evidence.of(run)))
                .filter(diagnosis -> diagnosis.verdict() != Diagnosis.Verdict.OK)
                .map(Brief::causeAndRemedy)
                .findFirst()
                .orElse(List.of("No fault was found in this machine's clock, so look to its processor, the JVM or the"
                        + " code. Take another machine, or allow the cost with --max-ns or --margin."))
                .stream()
                .map(line -> Markup.wrapped(Markup.oneLine(line), 0).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }

    public static GateResult skipped(String why) {
        return new GateResult(
                Ending.PASSED, "The gate was skipped: " + Markup.oneLine(why) + ".\n", "", JunitReport.ofSkipped(why));
    }

    static GateResult wroteBaseline(Path file) {
        return new GateResult(
                Ending.WARNED,
                "Wrote the baseline " + Markup.oneLine(file.toString()) + ".\nNothing was checked. Commit that file.\n",
                "",
                JunitReport.ofSkipped("a baseline was written, and nothing was checked"));
    }

    public static GateResult ofError(RuntimeException error) {
        boolean broken = error instanceof WorkFailedException;
        return new GateResult(
                broken ? Ending.BROKEN : Ending.UNCHECKED,
                "",
                Markup.oneLine(String.valueOf(error.getMessage())),
                JunitReport.ofError(
                        (broken ? "the measuring failed" : "a setting or an input was refused") + SEE_THE_LOG));
    }

    /** For {@code --warn-only}, under which a machine that cannot measure stops no build. */
    public static GateResult unmeasured(WorkFailedException error) {
        Check open = new Check("gate", "measuring", Check.Outcome.OPEN, String.valueOf(error.getMessage()));
        return new GateResult(
                Ending.WARNED,
                GateReport.text(List.of(open), true),
                "",
                JunitReport.ofSkipped("the measuring failed" + SEE_THE_LOG));
    }

    /** Returns what the Maven plugin reads. It takes the named files away before its next build. */
    public String asProperties(List<String> files) {
        Properties stated = new Properties();
        stated.setProperty("ending", ending.name());
        stated.setProperty("report", report);
        stated.setProperty("reason", reason);
        stated.setProperty("files", String.join(",", files));
        StringWriter text = new StringWriter();
        try {
            stated.store(text, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
