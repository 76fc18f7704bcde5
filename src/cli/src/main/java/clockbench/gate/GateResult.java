package clockbench.gate;

import clockbench.doctor.Brief;
import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.document.Block;
import clockbench.document.Markup;
import clockbench.error.WorkFailedException;
import clockbench.judge.Outcome;
import clockbench.jvm.Preload;
import clockbench.result.Run;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * How a gate ended, for a person, a CI server and a build tool.
 *
 * @param report for the log
 * @param reason why it stops a build, if it does. Its last line names the worst row
 * @param junit never holds an error's own words, which may quote a user's exception or option: CI servers publish it
 * @param markdown is published too, and holds no such words either
 */
public record GateResult(Ending ending, String report, String reason, String junit, String markdown) {

    /** The first two stop no build. The Maven plugin knows these by name. */
    public enum Ending {
        PASSED,
        /** There is something to read: a doubt, or an outcome that the team chose to let by. */
        WARNED,
        FAILED,
        /** The input was bad, or a rule could not be checked. */
        UNCHECKED,
        /** The input may be right, but the work failed. */
        BROKEN
    }

    public static final GateResult UNFINISHED =
            withoutChecks(Ending.BROKEN, "", "", "the gate began, and has not finished; it may have been stopped");

    private static final String SEE_THE_LOG = "; the gate's log gives the cause and the remedy";

    /** Takes the runs of this machine, which explain a failure. */
    public static GateResult ofThisMachine(List<Check> checks, List<Run> runs, Leniency leniency) {
        return of(checks, () -> remedy(runs, GateReport.isAboutCode(checks)), leniency);
    }

    public static GateResult ofStoredRuns(List<Check> checks, Leniency leniency) {
        String remedy = "For a slow clock, clockbench doctor on that machine names the cause and the remedy.\n";
        return of(checks, () -> GateReport.isAboutCode(checks) ? "" : remedy, leniency);
    }

    private static GateResult of(List<Check> checks, Supplier<String> remedyOfAFailure, Leniency leniency) {
        Outcome worst = Check.worst(checks);
        String remedy = worst == Outcome.FAIL ? remedyOfAFailure.get() : "";
        String worstLine =
                checks.stream().max(Check.WORST_LAST).map(Check::line).orElse("nothing was checked");
        String failures = checks.stream()
                .filter(check -> check.outcome() == Outcome.FAIL)
                .map(check -> "FAIL  " + Markup.oneLine(check.line()) + "\n")
                .collect(Collectors.joining());
        Ending ending = leniency.allows(worst)
                ? worst.compareTo(Outcome.WARN) < 0 ? Ending.PASSED : Ending.WARNED
                : worst == Outcome.FAIL ? Ending.FAILED : Ending.UNCHECKED;
        String reason =
                switch (ending) {
                    case FAILED -> failures + remedy + "The worst: " + Markup.oneLine(worstLine);
                    case UNCHECKED -> Markup.oneLine(worstLine);
                    default -> "";
                };
        return new GateResult(
                ending,
                GateReport.text(checks, leniency) + remedy,
                reason,
                JunitReport.of(checks, leniency),
                GateReport.markdown(checks, leniency));
    }

    /** Gives the cause and the remedy of a slow clock on this machine. Code may be slower with a healthy one. */
    private static String remedy(List<Run> here, boolean isOfCode) {
        List<String> otherwise = isOfCode
                ? List.of()
                : List.of("No fault was found in this machine's clock, so look to its processor, the JVM or the"
                        + " code. Take another machine, or allow the cost with --max-ns or --margin.");
        // Under --preload, only the JVM with the library was judged.
        boolean withPreload = here.stream().anyMatch(Run::isPreloaded);
        return here.stream()
                .filter(run -> run.isPreloaded() == withPreload)
                .map(run -> Diagnosis.of(evidenceOf(run)))
                .filter(diagnosis -> diagnosis.verdict() != Diagnosis.Verdict.OK)
                .map(Brief::causeAndRemedy)
                .findFirst()
                .orElse(otherwise)
                .stream()
                .map(line -> Markup.wrapped(Markup.oneLine(line), 0).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }

    /** A library that the environment loads was switched off for the measurement, so the remedy is to judge with it. */
    private static Evidence evidenceOf(Run run) {
        Evidence evidence = Evidence.of(run);
        return Preload.isInEnvironment() && !run.isPreloaded() ? evidence.withPreloadInEnvironment() : evidence;
    }

    /** @param published says what happened, in words that hold nothing of the user's */
    private static GateResult withoutChecks(Ending ending, String report, String reason, String published) {
        boolean stops = ending.compareTo(Ending.WARNED) > 0;
        return new GateResult(
                ending,
                report,
                reason,
                stops ? JunitReport.ofError(published) : JunitReport.ofSkipped(published),
                GateReport.markdown(new Block.Callout("", "The gate has no verdict:", published + ".")));
    }

    public static GateResult skipped(String why) {
        return withoutChecks(Ending.PASSED, "The gate was skipped: " + Markup.oneLine(why) + ".\n", "", why);
    }

    static GateResult wroteBaseline(Path file, Optional<String> doubt) {
        return withoutChecks(
                Ending.WARNED,
                doubt.map(words -> Markup.wrapped("WARN  " + Markup.oneLine(words), "WARN  ".length()) + "\n")
                                .orElse("")
                        + "Wrote the baseline " + Markup.oneLine(file.toString())
                        + ".\nNothing was checked. Commit that file.\n",
                "",
                "a baseline was written, and nothing was checked");
    }

    public static GateResult ofError(RuntimeException error) {
        boolean broken = error instanceof WorkFailedException;
        return withoutChecks(
                broken ? Ending.BROKEN : Ending.UNCHECKED,
                "",
                Markup.oneLine(String.valueOf(error.getMessage())),
                (broken ? "the measuring failed" : "a setting or an input was refused") + SEE_THE_LOG);
    }

    /** For {@code --warn-only}, under which a machine that cannot measure stops no build. */
    public static GateResult unmeasured(WorkFailedException error) {
        Check check = new Check("gate", "measuring", Outcome.COULD_NOT_CHECK, String.valueOf(error.getMessage()));
        return withoutChecks(
                Ending.WARNED,
                GateReport.text(List.of(check), Leniency.WARN_ONLY),
                "",
                "the measuring failed" + SEE_THE_LOG);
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
