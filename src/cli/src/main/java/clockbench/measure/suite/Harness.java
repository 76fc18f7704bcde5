package clockbench.measure.suite;

import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A JMH, in terms that name none of its classes, so that it can be the one in a team's own jar. */
public interface Harness {
    /** How plain JMH scores a method. Of several modes, the first of these counts. */
    enum Scoring {
        /** Each thread's time per operation, averaged. */
        TIME,
        /** All the threads' operations, summed. */
        THROUGHPUT,
        SINGLE_SHOT
    }

    record WarmUp(int iterations, Duration each) {
        Duration total() {
            return each.multipliedBy(iterations);
        }
    }

    /**
     * A benchmark method, or a group of them, as its annotations describe it.
     *
     * @param name the class's full name and the method's
     * @param groupSize the threads of a group, of which JMH runs a multiple
     * @param warmUp empty where the annotations leave it to JMH
     * @param iterations the measured ones of a single-shot fork
     * @param batchSize the calls that count as one operation
     */
    record Method(
            String name,
            Scoring scoring,
            int threads,
            int groupSize,
            Map<String, List<String>> parameters,
            Optional<WarmUp> warmUp,
            int iterations,
            int batchSize,
            List<String> jvmArguments) {
        /**
         * A turn may hold less than a batch, which some versions of JMH round to no operations. So JMH is told of no
         * batches, and its scores are multiplied by this.
         */
        public int scale() {
            return scoring == Scoring.SINGLE_SHOT ? 1 : batchSize;
        }
    }

    /** The iterations of a fork that has ended. */
    interface Iterations {
        TurnTime time(int iteration);

        /** Returns how long one call of the method took, however many operations it counts for. */
        double callNanos(int iteration);

        /** Returns JMH's own JSON for some of the iterations, not yet multiplied by {@link Method#scale}. */
        String json(List<Integer> iterations);
    }

    List<Method> methods();

    /**
     * Runs one fork to its end.
     *
     * @param hooked whether the fork waits for a turn before each iteration
     * @param log takes what JMH and the fork print
     */
    Iterations run(Workload workload, List<String> command, int iterations, boolean hooked, PrintStream log)
            throws Exception;
}
