package clockbench.result;

import java.util.List;

/**
 * One row of a {@link JarComparison}.
 *
 * @param failure what a fork died of, in words that hold nothing of the team's data; otherwise empty
 * @param forks each pair of forks is one sample of the ratio
 * @param secondaryResults the names of JMH's other results for this benchmark, which no verdict covers
 */
public record PairedRow(
        String benchmark, int threads, Status status, String failure, List<Pair> forks, List<String> secondaryResults) {

    /** What became of a row. */
    public enum Status {
        /** A fork of each jar was alive, and their iterations alternated. */
        BY_ITERATIONS,
        /** It failed while the other jar's fork was alive, as it does if a fixture owns a port, so whole forks alternated. */
        BY_FORKS,
        /** Single shots cannot be interrupted, so whole forks alternated. */
        SINGLE_SHOTS,
        ONLY_IN_NEW,
        ONLY_IN_OLD,
        /** One jar's operation is not the other's: their batch sizes differ, or only one takes single shots. */
        NOT_ALIKE,
        FAILS_IN_NEW,
        FAILS_IN_OLD,
        FAILS_IN_BOTH
    }

    /**
     * A fork of each jar. Their costs are the mean per operation.
     *
     * @param waitLeftOut whether both costs are own time, which needs both forks to have recorded their wait for a CPU
     * @param newBackgroundCpus how many CPUs the fork's own threads kept busy between its iterations
     */
    public record Pair(
            double newNanos,
            double oldNanos,
            boolean waitLeftOut,
            double newBackgroundCpus,
            double oldBackgroundCpus) {}

    public PairedRow {
        forks = List.copyOf(forks);
        secondaryResults = List.copyOf(secondaryResults);
    }

    /** Makes a row that was not measured. */
    public PairedRow(Task task, Status status) {
        this(task.benchmark(), task.threads(), status, "", List.of(), List.of());
    }
}
