package clockbench.gate;

import clockbench.judge.Outcome;
import clockbench.result.JarComparison;
import clockbench.result.Labels;
import clockbench.result.PairedRow;
import java.util.ArrayList;
import java.util.List;

/** What a reader should know about how two jars were compared. None of it changes a verdict. */
final class AgainstNotes {
    private static final int MOST_NAMED = 10;

    private AgainstNotes() {}

    static List<Check> of(JarComparison comparison) {
        List<Check> notes = new ArrayList<>();
        List<String> byForks = comparison.rows().stream()
                .filter(row -> row.status() == PairedRow.Status.BY_FORKS)
                .map(AgainstRule::nameOf)
                .toList();
        if (!byForks.isEmpty()) {
            notes.add(
                    note(
                            "whole forks",
                            "whole forks were alternated for " + Labels.listed(byForks, MOST_NAMED)
                                    + ", which failed while the other jar's fork was alive; a fixture may own a port or a file"));
        }
        if (!comparison.newJmh().equals(comparison.oldJmh())) {
            notes.add(note(
                    "JMH",
                    "the new jar holds JMH " + comparison.newJmh() + " and the old one " + comparison.oldJmh()
                            + ", which alone may move a cost by a nanosecond or two"));
        }
        if (comparison.rows().stream().flatMap(row -> row.forks().stream()).anyMatch(pair -> !pair.waitLeftOut())) {
            notes.add(note(
                    "wait",
                    "this system does not count the time spent waiting for a CPU, so both jars' costs include it"));
        }
        List<String> secondary = comparison.rows().stream()
                .flatMap(row -> row.secondaryResults().stream())
                .distinct()
                .toList();
        if (!secondary.isEmpty()) {
            notes.add(note(
                    "secondary results",
                    "these secondary results were not judged: " + Labels.listed(secondary, MOST_NAMED)));
        }
        return notes;
    }

    private static Check note(String subject, String words) {
        return new Check(AgainstRule.NAME, subject, Outcome.NOTE, words);
    }
}
