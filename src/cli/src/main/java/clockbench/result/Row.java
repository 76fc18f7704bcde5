package clockbench.result;

import clockbench.csv.Sheet;
import clockbench.stats.Estimate;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One benchmark at one thread count under one clocksource.
 *
 * @param cost the median in nanoseconds per operation and thread; null where there is no usable cost, and the note says why
 * @param forks empty where there were none, or the file had no per-fork data
 * @param ratio the cost divided by that under the active clocksource, from paired iterations
 * @param fastest the fastest iteration; null for plain JMH and for release 1.0, which did not record it
 * @param jvmRatio the cost divided by that in the run's first JVM, from paired iterations
 * @param mean all the time over all the operations, pauses included; null in files that do not have it
 * @param own the costs less the wait for a CPU; null where that wait was not recorded
 */
public record Row(
        String benchmark,
        int threads,
        @Nullable Estimate cost,
        OptionalInt forks,
        @Nullable Estimate ratio,
        String note,
        @Nullable FastestIteration fastest,
        @Nullable Estimate jvmRatio,
        @Nullable Estimate mean,
        @Nullable OwnTime own,
        RowFacts facts) {

    /** A value may hold commas too, so only a comma before the next {@code name=} separates two parameters. */
    private static final Pattern NEXT_PARAMETER = Pattern.compile(",(?=[\\p{javaJavaIdentifierPart}.]+=)");

    /** Makes a row of which only the name, the note and the measured figures are known. */
    public Row(
            String benchmark,
            int threads,
            @Nullable Estimate cost,
            OptionalInt forks,
            @Nullable Estimate ratio,
            String note,
            @Nullable FastestIteration fastest,
            @Nullable Estimate jvmRatio,
            @Nullable Estimate mean) {
        this(
                benchmark,
                threads,
                cost,
                forks,
                ratio,
                note,
                fastest,
                jvmRatio,
                mean,
                null,
                RowFacts.derivedFrom(benchmark, note));
    }

    public Row with(@Nullable OwnTime ownTime, RowFacts rowFacts) {
        return new Row(benchmark, threads, cost, forks, ratio, note, fastest, jvmRatio, mean, ownTime, rowFacts);
    }

    /** Returns the cost of a row that is known to have been measured. */
    public Estimate median() {
        return Objects.requireNonNull(cost);
    }

    public Estimate meanOrMedian() {
        return mean == null ? median() : mean;
    }

    /** Returns the fastest iteration, or 0 where it is unknown. */
    public double fastestNanos() {
        return fastest == null ? 0 : fastest.nanos();
    }

    /** Returns the fastest iteration that two forks reached, or NaN where it is unknown. */
    public double repeatedNanos() {
        return fastest == null ? Double.NaN : fastest.repeatedNanos();
    }

    /**
     * Returns the parameters in a name such as {@code add[size=8,zone=UTC] (thrpt)}. Their names are in lower case, in
     * every file of every release, so two rows with the same parameters give equal maps.
     */
    public SortedMap<String, String> parameters() {
        SortedMap<String, String> parameters = new TreeMap<>();
        int open = benchmark.indexOf('[');
        int close = benchmark.lastIndexOf(']');
        if (open >= 0 && close > open) {
            for (String parameter : NEXT_PARAMETER.split(benchmark.substring(open + 1, close), -1)) {
                String[] nameAndValue = parameter.split("=", 2);
                parameters.merge(
                        nameAndValue[0],
                        nameAndValue.length > 1 ? nameAndValue[1] : "",
                        (first, next) -> first + "," + parameter);
            }
        }
        return parameters;
    }

    /** Returns a key of {@link #parameters} as the source spells it, such as {@code workDir}, where the file says. */
    public String declaredName(String parameter) {
        return facts.parameterNames().stream()
                .filter(name -> Sheet.key(name).equals(parameter))
                .findFirst()
                .orElse(parameter);
    }

    public Task task() {
        return new Task(benchmark, threads);
    }
}
