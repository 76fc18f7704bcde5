package clockbench.measure.suite;

import clockbench.error.BadInputException;
import clockbench.result.PairedRow;
import clockbench.result.PairedRow.Status;
import clockbench.result.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The benchmarks of two builds of a team's jar, matched by their full names, parameters and threads.
 *
 * @param common the benchmarks that can be compared
 * @param unmatched the rows that cannot
 */
public record JarPair(Side newer, Side older, List<Common> common, List<PairedRow> unmatched) {
    /** One jar, with the version of JMH that it holds. */
    public record Side(Suite suite, String jmhVersion) {}

    /** One benchmark as each jar declares it. */
    public record Common(Workload newer, Workload older) {
        /** Returns the {@link Workload#members} that both jars have. */
        public List<String> members() {
            return newer.members().stream().filter(older.members()::contains).toList();
        }
    }

    /** {@code notice} is told what is left out. */
    public static JarPair of(
            BenchmarkJar newJar, BenchmarkJar oldJar, BenchmarkJar.Choice choice, Consumer<String> notice) {
        Suite newer = newJar.suiteBeside(oldJar, choice, notice);
        Suite older = oldJar.suiteBeside(newJar, choice, leftOutOfTheOldJar -> {});
        List<Common> common = new ArrayList<>();
        List<PairedRow> unmatched = new ArrayList<>();
        for (Workload workload : newer.workloads()) {
            Optional<Common> both = older.workloads().stream()
                    .filter(old -> old.task().equals(workload.task()))
                    .map(old -> new Common(workload, old))
                    .filter(pair -> !pair.members().isEmpty())
                    .findFirst();
            if (both.isPresent()
                    && isAlike(workload.method(), both.get().older().method())) {
                common.add(both.get());
            } else if (both.isPresent()) {
                both.get()
                        .members()
                        .forEach(member -> unmatched.add(new PairedRow(workload.row(member), Status.NOT_ALIKE)));
            }
        }
        unmatched.addAll(onlyIn(newer, older, Status.ONLY_IN_NEW));
        unmatched.addAll(onlyIn(older, newer, Status.ONLY_IN_OLD));
        if (common.isEmpty()) {
            throw new BadInputException(
                    newJar.jar() + " and " + oldJar.jar() + " have no benchmark in common"
                            + (choice.names().isEmpty() ? "" : " among those named")
                            + ", with the same class, parameters, threads and batch size; give two builds of the same benchmarks");
        }
        return new JarPair(
                new Side(newer, newJar.jmhVersion()), new Side(older, oldJar.jmhVersion()), common, unmatched);
    }

    private static boolean isAlike(Harness.Method one, Harness.Method other) {
        return one.isSingleShot() == other.isSingleShot() && one.batchSize() == other.batchSize();
    }

    private static List<PairedRow> onlyIn(Suite suite, Suite other, Status status) {
        List<Task> shared = other.tasks();
        return suite.tasks().stream()
                .filter(task -> !shared.contains(task))
                .map(task -> new PairedRow(task, status))
                .toList();
    }
}
