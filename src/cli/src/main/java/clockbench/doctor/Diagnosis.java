package clockbench.doctor;

import clockbench.host.KernelLog;
import clockbench.probe.Probe;
import clockbench.stats.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether a machine's clock is fast and sound, and what to do. The doctor and every report share it.
 *
 * @param seen the verdict's evidence, as a sentence
 * @param advice what to do, as a sentence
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
        List<Finding> findings = Stream.concat(ProbeFindings.of(evidence).stream(), HostFindings.of(evidence).stream())
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
        SwitchRules rules = new SwitchRules(evidence);
        Optional<String> target = rules.recommendation();
        return new Diagnosis(
                evidence.verdict(),
                target.orElse(null),
                KernelLog.TSC_DEMOTED.seenOn(evidence.host()),
                findings,
                seen(evidence),
                target.map(name -> switching(rules, name)).orElseGet(() -> staying(rules)));
    }

    static String atCost(Evidence evidence) {
        double nanos = Evidence.fineNanos(evidence.current());
        return Double.isNaN(nanos) ? "" : ", at " + Figures.of(nanos) + " ns a read";
    }

    private static String seen(Evidence evidence) {
        String where = evidence.under() + atCost(evidence);
        return switch (evidence.verdict()) {
            case OK ->
                "Reading the time is fast" + where
                        + (evidence.probes().has(Probe.BACKWARD_STEPS) ? ", and it was never seen to go back." : ".");
            case SLOW ->
                "Reading the time is slow" + where + (evidence.entersKernel() ? ": it enters the kernel." : ".");
            case UNSOUND -> "Time was seen to go back" + evidence.under() + ".";
            case UNKNOWN -> "Whether reading the time is fast was not measured.";
        };
    }

    private static String switching(SwitchRules rules, String target) {
        String gain = rules.measured(target)
                .filter(rules::gainsEnough)
                .map(source -> ", which saves " + Figures.of(rules.gainNanos(source)) + " ns on every read")
                .orElse("");
        return "Switch to " + target + gain + ".";
    }

    private static String staying(SwitchRules rules) {
        Evidence evidence = rules.evidence();
        String keep = evidence.under().isEmpty()
                ? "Change nothing"
                : "Keep " + evidence.current().name();
        return switch (evidence.verdict()) {
            case OK -> keep + whyNotTheOthers(rules).map(why -> ": " + why).orElse("") + ".";
            case SLOW ->
                evidence.vdsoIsOff()
                        ? "No switch helps while the vDSO is off: turn it on."
                        : whyNotTheOthers(rules)
                                        .map(why -> "No safe switch helps (" + why + ")")
                                        .orElse("No safe switch helps")
                                + ": use the coarse clocks where milliseconds will do.";
            case UNSOUND -> "Do not rely on this machine's clock until the cause is found.";
            case UNKNOWN -> "Run clockbench doctor on the machine itself.";
        };
    }

    /** Speaks of the fastest other source that was measured. */
    private static Optional<String> whyNotTheOthers(SwitchRules rules) {
        return rules.evidence().others().stream()
                .filter(source -> source.fineRead().isPresent())
                .min(Comparator.comparingDouble(Evidence::fineNanos))
                .map(best -> {
                    if (rules.withinNoise(best)) {
                        return "no other clocksource measured faster";
                    }
                    String saves = best.name() + " saves " + Figures.of(rules.gainNanos(best)) + " ns a read";
                    return rules.objection(best.name())
                            .map(why -> saves + ", but " + why)
                            .orElse(saves + ", too little to justify a change");
                });
    }
}
