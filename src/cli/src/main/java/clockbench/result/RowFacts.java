package clockbench.result;

import clockbench.bench.Catalogue;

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
 */
public record RowFacts(
        boolean builtIn, String fullName, String mode, int batchSize, boolean steady, boolean timedPerCall) {

    /** Works the facts out for a row from a file that has no columns for them. */
    public static RowFacts derivedFrom(String benchmark, String note) {
        return new RowFacts(
                Catalogue.find(benchmark).isPresent(),
                "",
                "",
                0,
                !note.contains(RowNotes.UNSTEADY),
                note.contains(RowNotes.TIMED_PER_CALL));
    }
}
