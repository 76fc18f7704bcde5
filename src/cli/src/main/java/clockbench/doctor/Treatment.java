package clockbench.doctor;

import clockbench.host.Clocksources;
import clockbench.host.Fact;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts the remedies for each kind of trouble in order: a safe switch if there is one, or else the cause's own cures. */
final class Treatment {
    private Treatment() {}

    static List<Remedy> ofSlowReads(Evidence evidence) {
        Optional<String> target = new SwitchRules(evidence).recommendation();
        List<Remedy> remedies = new ArrayList<>();
        if (target.isPresent()) {
            remedies.addAll(Remedies.switchTo(target.get(), evidence));
            // A tenant cannot switch, and somebody may have chosen a slow device on purpose.
            if (evidence.host().isContainer() || evidence.isOnSlowDevice()) {
                remedies.add(Remedy.forAnyone("If " + evidence.current().name()
                                + " was chosen on purpose and has to stay, take one of the next steps instead.")
                        .needing(Need.not(Need.CONTAINER)));
                remedies.addAll(Remedies.withoutRoot(evidence));
            }
        } else {
            Optional<Question> missing = Question.ofASwitch(evidence);
            missing.filter(question -> !question.likelyCure().isEmpty())
                    .ifPresent(question -> remedies.add(question.step(evidence)));
            Cause.cures(Cause.ofSlowReads(evidence)).forEach(remedies::add);
            missing.ifPresentOrElse(
                    question -> remedies.add(question.step(evidence)), () -> remedies.addAll(passedOver(evidence)));
            remedies.addAll(Remedies.withoutRoot(evidence));
        }
        remedies.add(Remedies.CONFIRM);
        return remedies;
    }

    static List<Remedy> ofStepsBack(Evidence evidence) {
        List<Remedy> remedies = new ArrayList<>(new SwitchRules(evidence)
                .recommendation()
                .map(target -> Remedies.switchTo(target, evidence))
                .orElse(List.of(Remedies.SWEEP_BEFORE_SWITCHING)));
        Evidence.WATCHDOG_OFF.stream().map(Remedies::removeBootArgument).forEach(remedies::add);
        remedies.addAll(List.of(
                Remedies.UPDATE_KERNEL, Remedies.UPDATE_FIRMWARE, Remedies.ANOTHER_HOST, Remedies.TOLERATE_STEPS_BACK));
        return remedies;
    }

    /** The user wants a clocksource that the machine is not using. */
    static List<Remedy> ofUnmetExpectation(Evidence evidence, String expected) {
        SwitchRules rules = new SwitchRules(evidence);
        if (rules.recommendation().filter(expected::equals).isPresent()) {
            return Remedies.switchTo(expected, evidence);
        }
        Stream<Remedy> cures = Cause.ofLostTsc(evidence).filter(cause -> expected.equals(Evidence.TSC)).stream()
                .flatMap(cause -> cause.cures().stream());
        Remedy lastResort = Remedy.forAnyone("If the clocksource in use will do, expect that one instead.")
                .inShort("find out why, or expect another clocksource");
        return Stream.of(
                        cures,
                        rules.objection(expected).map(why -> Remedies.passOver(expected, why)).stream(),
                        Stream.of(lastResort))
                .flatMap(some -> some)
                .toList();
    }

    /** Answers the reader who sees other names on offer and wonders why none is advised. */
    private static List<Remedy> passedOver(Evidence evidence) {
        if (evidence.hasNoFastPath()) {
            return List.of();
        }
        List<Remedy> reasons = new ArrayList<>();
        if (!evidence.current().name().equals(Evidence.TSC) && evidence.host().has(Fact.OFFERED, Evidence.TSC)) {
            new SwitchRules(evidence)
                    .objection(Evidence.TSC)
                    .ifPresent(why -> reasons.add(Remedies.passOver(Evidence.TSC, why)));
        }
        List<String> devices = evidence.unmeasuredClocksources().stream()
                .filter(Clocksources.SLOW_DEVICES::contains)
                .toList();
        if (!devices.isEmpty() && !evidence.isOnSlowDevice()) {
            reasons.add(Remedy.forAnyone("Expect " + String.join(" and ", devices) + " to be worse still."));
        }
        return reasons;
    }
}
