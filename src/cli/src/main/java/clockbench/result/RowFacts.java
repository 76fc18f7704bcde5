package clockbench.result;

import clockbench.bench.Catalogue;
import clockbench.bench.ClockBenchmarks;
import java.util.List;
import java.util.Optional;

/**
 * What a verdict needs to know about a row besides its figures. Each is a column, so that no name or sentence decides.
 *
 * @param builtIn whether the benchmark is one of clockbench's own, rather than a team's
 * @param fullName the benchmark's package, class and method, followed by {@code :member} for a member of a group, and
 *     without parameters; empty where the file does not say
 * @param mode JMH's short name for the mode that the benchmark declares, such as {@code avgt}; empty where unknown
 * @param batchSize how many calls make one operation; 0 where unknown
 * @param steady false if some fork was still compiling or taking memory while it was measured
 * @param timedPerCall whether a {@code Level.Invocation} fixture made JMH read the clock around every call
 * @param parameterNames the {@code @Param} fields as the source spells them, since a row's name has them in lower case;
 *     empty where the file does not say
 * @param secondaryResults the names of the results that JMH gave beside this one, such as a profiler's, which no
 *     verdict covers
 */
public record RowFacts(
        boolean builtIn,
        String fullName,
        String mode,
        int batchSize,
        boolean steady,
        boolean timedPerCall,
        List<String> parameterNames,
        List<String> secondaryResults) {

    /** JMH's short names for its modes. Of a benchmark's several, a run of its jar measures the first that is listed. */
    public static final List<String> MODES = List.of("avgt", "thrpt", "sample", "ss");

    private static final String OUR_CLASS = ClockBenchmarks.class.getName() + ".";

    public RowFacts {
        parameterNames = List.copyOf(parameterNames);
        secondaryResults = List.copyOf(secondaryResults);
    }

    /** Makes the facts of a row that has no parameters and no secondary results. */
    public RowFacts(
            boolean builtIn, String fullName, String mode, int batchSize, boolean steady, boolean timedPerCall) {
        this(builtIn, fullName, mode, batchSize, steady, timedPerCall, List.of(), List.of());
    }

    /** Works the facts out for a row from a file that has no columns for them. */
    public static RowFacts derivedFrom(String benchmark, String note) {
        Optional<Catalogue> ours = Catalogue.find(benchmark);
        return new RowFacts(
                ours.isPresent(),
                ours.map(RowFacts::fullNameOf).orElse(""),
                modeShownIn(benchmark),
                0,
                !note.contains(RowNotes.UNSTEADY),
                note.contains(RowNotes.TIMED_PER_CALL));
    }

    /** Returns the full name of one of clockbench's own benchmarks. */
    public static String fullNameOf(Catalogue benchmark) {
        return OUR_CLASS + benchmark.method();
    }

    /** Returns the mode that ends a name such as {@code add (thrpt)}, or the empty string. */
    static String modeShownIn(String benchmark) {
        int start = benchmark.endsWith(")") ? benchmark.lastIndexOf(" (") : -1;
        String mode = start < 0 ? "" : benchmark.substring(start + 2, benchmark.length() - 1);
        return MODES.contains(mode) ? mode : "";
    }
}
