package clockbench.doctor;

import clockbench.doctor.Finding.Severity;
import clockbench.host.Fact;
import clockbench.probe.Probe;
import clockbench.result.Clocksource;
import clockbench.stats.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The few sentences that a reader who reads nothing else must get: what was seen, and what to do. It takes its words from
 * the symptoms and their remedies, so it cannot contradict what stands below it.
 */
record Synopsis(Evidence evidence, List<Symptom> symptoms) {
    /** The first sentence gives the verdict and every warning. */
    String seen() {
        boolean ok = evidence.verdict() == Diagnosis.Verdict.OK;
        String warnings = troubles()
                .filter(symptom -> !ProbeFindings.VERDICTS.contains(symptom.id()))
                .map(Symptom::asClause)
                .collect(Collectors.joining("; "));
        if (!warnings.isEmpty()) {
            return verdict() + (ok ? ", but " : "; ") + warnings + ".";
        }
        if (!ok) {
            return verdict() + ".";
        }
        String others = new SwitchRules(evidence).recommendation().isPresent()
                ? ""
                : " There is nothing to change"
                        + whyNotTheOthers().map(why -> ": " + why).orElse("") + ".";
        return verdict()
                + (evidence.probes().has(Probe.BACKWARD_STEPS) ? ", and it was never seen to go back." : ".")
                + others;
    }

    /** Is empty for a healthy machine. */
    String advice() {
        Optional<String> target = new SwitchRules(evidence).recommendation();
        if (target.isPresent()) {
            return switching(target.get());
        }
        return switch (evidence.verdict()) {
            case OK -> cure();
            case SLOW -> slow();
            case UNSOUND -> "Do not rely on this machine's clock until the cause is found.";
            case UNKNOWN ->
                (evidence.isOnXen() ? "The xen clocksource is often slow. " : "")
                        + Question.next(evidence).inShort();
        };
    }

    private Stream<Symptom> troubles() {
        return symptoms.stream()
                .filter(symptom -> symptom.severity() != Severity.NOTE)
                .sorted(Comparator.comparing(Symptom::severity));
    }

    private String verdict() {
        String where = evidence.under()
                + (evidence.wasMeasuredWithPreload() ? " with the preload library" : "")
                + evidence.atCost();
        return switch (evidence.verdict()) {
            case OK ->
                "Reading the time " + (evidence.readsAreCostly() ? "needs no call into the kernel" : "is fast") + where;
            case SLOW ->
                "Reading the time is slow" + where
                        + (evidence.atCost().isEmpty() ? "" : " (a healthy machine takes 20 to 40 ns)");
            case UNSOUND -> "Time was seen to go back" + evidence.under();
            case UNKNOWN -> "Whether reading the time is fast" + evidence.under() + " is not known";
        };
    }

    private String switching(String target) {
        String advice = "Switch to " + target
                + evidence.measured(target).map(this::gain).orElse("") + ".";
        return !evidence.host().isContainer()
                ? advice
                : advice + " That is a job for the host's operator"
                        + gist(Remedy.Actor.TENANT)
                                .map(gist -> "; inside this container, " + gist)
                                .orElse("")
                        + ".";
    }

    private String gain(Clocksource target) {
        SwitchRules rules = new SwitchRules(evidence);
        if (rules.gainsEnough(target)) {
            return ", which saves " + Figures.of(rules.gainNanos(target)) + " ns on every read";
        }
        return evidence.verdict() == Diagnosis.Verdict.UNSOUND
                ? ", which was not seen to go back, and costs " + Figures.of(evidence.fineNanos(target)) + " ns a read"
                : "";
    }

    private String slow() {
        return Question.ofASwitch(evidence)
                .map(question -> (question.likelyCure().isEmpty() ? cure() + " " : "") + question.inShort())
                .orElseGet(() -> whyNoSwitch() + ". " + cure());
    }

    private String whyNoSwitch() {
        SwitchRules rules = new SwitchRules(evidence);
        if (evidence.hasNoFastPath()) {
            return "No other clocksource would help";
        }
        if (evidence.others().isEmpty() && evidence.unmeasuredClocksources().isEmpty()) {
            return evidence.host().get(Fact.OFFERED).isEmpty()
                    ? "Which other clocksources are on offer is unknown"
                    : "There is no other clocksource";
        }
        if (!rules.untested().isEmpty()) {
            return "Only clockbench-sweep can show whether " + String.join(" or ", rules.untested()) + " would help";
        }
        return whyNotTheOthers()
                .or(() -> rules.objection(Evidence.TSC)
                        .filter(why -> why.equals(SwitchRules.SAID_TO_BE_UNSTABLE)
                                && evidence.host().has(Fact.OFFERED, Evidence.TSC)))
                .or(() -> Optional.of("tsc should be faster, but nothing shows that it is safe here")
                        .filter(why -> rules.tscMayHelp()))
                .map(why -> "No switch is advised: " + why)
                .orElse("No other clocksource on offer would help");
    }

    private String cure() {
        Optional<String> meanwhile = gist(Remedy.Actor.TENANT);
        return gist(Remedy.Actor.OPERATOR)
                .map(gist -> (evidence.host().isContainer() ? "ask the host's operator to " : "")
                        + gist
                        + meanwhile.map(then -> ", and meanwhile " + then).orElse(""))
                .or(() -> meanwhile)
                .or(() -> gist(Remedy.Actor.ANYONE))
                .map(words -> Character.toUpperCase(words.charAt(0)) + words.substring(1) + ".")
                .orElse("");
    }

    private Optional<String> gist(Remedy.Actor actor) {
        return troubles()
                .flatMap(symptom -> symptom.remedies().stream())
                .filter(remedy -> remedy.actor() == actor && remedy.appliesTo(evidence))
                .map(Remedy::gist)
                .filter(gist -> !gist.isEmpty())
                .findFirst();
    }

    /** Speaks of the fastest other clocksource that was measured. */
    private Optional<String> whyNotTheOthers() {
        SwitchRules rules = new SwitchRules(evidence);
        return evidence.others().stream()
                .filter(other -> other.fineRead().isPresent())
                .min(Comparator.comparingDouble(evidence::fineNanos))
                .map(best -> {
                    if (rules.withinNoise(best) || !(rules.gainNanos(best) > 0)) {
                        return "no other clocksource measured faster";
                    }
                    String saves = best.name() + " saves " + Figures.of(rules.gainNanos(best)) + " ns a read";
                    return rules.objection(best.name())
                            .map(why -> saves + ", but " + why)
                            .orElse(saves + ", too little to justify a switch");
                });
    }
}
