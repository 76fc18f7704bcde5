package clockbench.doctor;

import clockbench.doctor.Finding.Severity;
import clockbench.doctor.Finding.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A finding before its remedies are fitted to the machine.
 *
 * @param seen for a warning, one short sentence, since the verdict's own sentence takes it in
 */
record Symptom(String id, Severity severity, String seen, String why, List<Remedy> remedies) {
    Symptom(String id, Severity severity, String seen, String why, Remedy... remedies) {
        this(id, severity, seen, why, List.of(remedies));
    }

    String asClause() {
        return Character.toLowerCase(seen.charAt(0)) + seen.substring(1, seen.length() - 1);
    }

    /** Keeps the remedies that apply, each under the most serious finding that asks for it. */
    static List<Finding> fitted(List<Symptom> symptoms, Evidence evidence) {
        // In a container, what the reader can do comes before what they must ask for.
        Comparator<Remedy> tenantFirst =
                Comparator.comparing(remedy -> evidence.host().isContainer() && remedy.actor() != Remedy.Actor.TENANT);
        Set<Step> given = new HashSet<>();
        List<Finding> findings = new ArrayList<>();
        for (Symptom symptom : symptoms.stream()
                .sorted(Comparator.comparing(Symptom::severity))
                .toList()) {
            List<Step> steps = symptom.remedies.stream()
                    .filter(remedy -> remedy.appliesTo(evidence))
                    .sorted(tenantFirst)
                    .map(remedy -> remedy.stepOn(evidence.host()))
                    .distinct()
                    .filter(step -> !given.contains(step))
                    .toList();
            given.addAll(steps);
            findings.add(new Finding(symptom.id, symptom.severity, symptom.seen, symptom.why, steps));
        }
        return List.copyOf(findings);
    }
}
