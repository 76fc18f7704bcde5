package clockbench.result;

import java.util.List;

/**
 * What two builds of a team's benchmarks measured in alternation. It describes a commit and not a machine, so it is no
 * {@link Run}, and no page shows it.
 *
 * @param margin the share by which the gate let a row be slower, kept so that a later check gives the same verdicts
 * @param rowsWereNamed whether the user chose the benchmarks, so that each one must get a verdict
 * @param newJmh the version of JMH in the new jar, and {@code oldJmh} that in the old one
 */
public record JarComparison(
        String started,
        String jdk,
        String newJmh,
        String oldJmh,
        double margin,
        boolean rowsWereNamed,
        List<PairedRow> rows) {
    public JarComparison {
        rows = List.copyOf(rows);
    }
}
