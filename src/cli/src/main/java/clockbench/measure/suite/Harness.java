package clockbench.measure.suite;

import clockbench.hook.CpuUse;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A JMH, in terms that name none of its classes, so that it can be the one in a team's own jar. */
public interface Harness {
    /** JMH's short name for the mode that times single calls. */
    String SINGLE_SHOT = "ss";

    record WarmUp(int iterations, Duration each) {
        Duration total() {
            return each.multipliedBy(iterations);
        }
    }

    /**
     * A benchmark method, or a group of them, as its annotations describe it.
     *
     * @param name the class's full name and the method's
     * @param generatedClass the class in which JMH's annotation processor put the timed loops
     * @param mode JMH's short name for the mode that it declares; of several, the first in {@code RowFacts.MODES}
     * @param members the methods of a {@code @Group} of several; otherwise empty
     * @param groupSize the threads of a group, of which JMH runs a multiple
     * @param warmUp empty where the annotations leave it to JMH
     * @param iterations the measured ones of a single-shot fork
     * @param batchSize the calls that count as one operation
     */
    record Method(
            String name,
            String generatedClass,
            String mode,
            List<String> members,
            int threads,
            int groupSize,
            Map<String, List<String>> parameters,
            Optional<WarmUp> warmUp,
            int iterations,
            int batchSize,
            List<String> jvmArguments) {
        public boolean isSingleShot() {
            return mode.equals(SINGLE_SHOT);
        }

        /**
         * An iteration may hold less than a batch, which some versions of JMH round to no operations. So JMH is told of no
         * batches, and its scores are multiplied by this.
         */
        public int scale() {
            return isSingleShot() ? 1 : batchSize;
        }
    }

    /** The iterations of a fork that has ended. */
    interface Results {
        /** Takes a method of a {@code @Group}, or the empty string for all the threads. */
        IterationTime time(int iteration, String member);

        /** Returns what the threads did with the CPUs. Its operations are those of {@link #time}. */
        CpuUse cpuUse(int iteration);

        /** Returns the names of the results that are no row's cost, such as those of {@code @AuxCounters}. */
        List<String> secondaryResults();

        /** Returns how long one call of the method took, however many operations it counts for. */
        double callNanos(int iteration);

        /** Returns JMH's own JSON for some of the iterations, not yet multiplied by {@link Method#scale}. */
        String json(List<Integer> iterations);
    }

    List<Method> methods();

    /**
     * Runs one fork to its end.
     *
     * @param hooked whether the fork waits for the program before each iteration
     * @param log takes what JMH and the fork print
     */
    Results run(Workload workload, List<String> command, int iterations, boolean hooked, PrintStream log)
            throws Exception;
}
