package clockbench.result.store;

import clockbench.bench.Catalogue;
import clockbench.csv.SheetRow;
import clockbench.result.RowFacts;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads a row's facts. Releases up to 1.2 did not write them, so an empty cell is worked out from the name and note. */
final class RowFactCells {
    /** Separates the names in a cell that lists several. */
    static final String SEPARATOR = ", ";

    private static final Pattern COMMA = Pattern.compile("\\s*,\\s*");

    private RowFactCells() {}

    /** @param namesAreOurs whether, in this row's run, a name such as {@code nanoTime} means clockbench's benchmark */
    static RowFacts read(SheetRow row, String benchmark, boolean namesAreOurs) {
        RowFacts derived = RowFacts.derivedFrom(benchmark, row.text("note"));
        boolean builtIn = row.flag("built_in", derived.builtIn() && namesAreOurs);
        String fullName = row.text("jmh_name");
        String mode = row.text("jmh_mode").toLowerCase(Locale.ROOT);
        return new RowFacts(
                builtIn,
                fullName.isEmpty() && builtIn ? derived.fullName() : fullName,
                mode.isEmpty() ? derived.mode() : mode,
                row.count("jmh_batch_size", 0),
                row.flag("steady_state", derived.steady()),
                row.flag("timed_per_call", derived.timedPerCall()),
                names(row.text("parameter_names")),
                names(row.text("secondary_results")));
    }

    /**
     * Tells whether the rows that an earlier release took from a plain JMH file are clockbench's benchmarks. It kept
     * only a method's name, which a team's method may share, and it gave the name {@code baseline} to ours alone.
     */
    static boolean plainJmhNamesAreOurs(List<SheetRow> run) {
        return run.stream().allMatch(row -> Catalogue.find(row.benchmark()).isPresent())
                || run.stream().anyMatch(row -> row.benchmark().equals(Catalogue.EMPTY.method()));
    }

    private static List<String> names(String cell) {
        return cell.isEmpty() ? List.of() : List.of(COMMA.split(cell));
    }
}
