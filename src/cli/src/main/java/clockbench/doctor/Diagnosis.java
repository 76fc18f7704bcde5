package clockbench.doctor;

import clockbench.host.KernelLog;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether a machine's clock is fast and sound, and what to do. The doctor and every report share it. The rules go one
 * way: from {@link Evidence} to a {@link Cause}, and from there to each {@link Remedy} whose needs the machine meets.
 *
 * @param seen the verdict's evidence, in whole sentences
 * @param advice what to do, in whole sentences; empty for a healthy machine
 */
public record Diagnosis(
        Verdict verdict,
        @Nullable String switchTo,
        boolean tscDemoted,
        List<Finding> findings,
        String seen,
        String advice) {
    public enum Verdict {
        OK,
        SLOW,
        UNSOUND,
        UNKNOWN;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        public boolean isProblem() {
            return this == SLOW || this == UNSOUND;
        }
    }

    public static Diagnosis of(Evidence evidence) {
        List<Symptom> symptoms = Stream.of(
                        ProbeFindings.of(evidence).stream(),
                        HostFindings.of(evidence).stream(),
                        evidence.paste().map(paste -> Question.finding(evidence, paste)).stream())
                .flatMap(some -> some)
                .toList();
        Synopsis synopsis = new Synopsis(evidence, symptoms);
        return new Diagnosis(
                evidence.verdict(),
                new SwitchRules(evidence).recommendation().orElse(null),
                KernelLog.TSC_DEMOTED.seenOn(evidence.host()),
                Symptom.fitted(symptoms, evidence),
                synopsis.seen(),
                synopsis.advice());
    }

    public String summary() {
        return (seen + " " + advice).strip();
    }

    /** An unknown verdict always comes with a warning. */
    public boolean fails(boolean strict) {
        return has(Finding.Severity.PROBLEM) || (strict && has(Finding.Severity.WARNING));
    }

    public boolean has(Finding.Severity severity) {
        return findings.stream().anyMatch(finding -> finding.severity() == severity);
    }
}
