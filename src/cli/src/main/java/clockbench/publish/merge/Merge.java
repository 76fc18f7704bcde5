package clockbench.publish.merge;

import clockbench.csv.SheetRow;
import clockbench.csv.Table;
import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.result.DistinctRuns;
import clockbench.result.Place;
import clockbench.result.Run;
import clockbench.result.store.FormatVersion;
import clockbench.result.store.SummaryColumn;
import clockbench.result.store.SummaryReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a run's new rows join those that a page has for it. A cell in somebody else's column outlasts each of these. */
enum Merge {
    /** The page has the run, and keeps every edit made to it there. */
    KEEP,
    /** The page has part of the run, and gets the rest. */
    FILL,
    /** The page has the run as it was before it ended. */
    FINISH,
    /** The user overrules the page. */
    REPLACE;

    /** The facts of the machine, which people correct. Throttling and the duration change as a run goes on. */
    private static final Set<String> FACTS = Stream.of(Fact.values())
            .filter(fact -> fact != Fact.THROTTLED_PERCENT && fact != Fact.DURATION_SECONDS)
            .map(Fact::key)
            .collect(Collectors.toSet());

    static Merge of(Run stored, Run added, boolean replace, String origin) {
        if (replace) {
            return REPLACE;
        }
        DistinctRuns.Relation relation = DistinctRuns.relation(stored, added);
        if (relation instanceof DistinctRuns.Clash clash) {
            throw new BadInputException(
                    origin + " already has a run with the id " + stored.id() + ", but " + clash.difference()
                            + "; if yours is the correction, publish with --replace, and if it is another run, give it another id in its run column");
        }
        return relation == DistinctRuns.Copy.NOTHING_NEW ? KEEP : relation == DistinctRuns.Copy.FULLER ? FILL : FINISH;
    }

    /** Returns what takes the place of each stored row that changes. Rows that the page lacks follow the last. */
    Map<SheetRow, List<SheetRow>> replacements(List<SheetRow> stored, List<SheetRow> added) {
        Map<Place, SheetRow> byPlace = added.stream().collect(Collectors.toMap(SummaryReader::place, row -> row));
        Map<SheetRow, List<SheetRow>> replacements = new HashMap<>();
        for (SheetRow row : stored) {
            SheetRow newer = byPlace.get(SummaryReader.place(row));
            if (newer != null) {
                Map<String, String> before = row.filled();
                Map<String, String> cells = row(before, fitted(newer.filled(), row.table()));
                if (!cells.equals(before)) {
                    replacements.put(row, new ArrayList<>(List.of(row.table().newRow(cells, newer.table()::heading))));
                }
            } else if (this == REPLACE) {
                replacements.put(row, new ArrayList<>());
            }
        }
        Set<Place> had = stored.stream().map(SummaryReader::place).collect(Collectors.toSet());
        if (this != KEEP) {
            SheetRow last = stored.get(stored.size() - 1);
            added.stream()
                    .filter(row -> !had.contains(SummaryReader.place(row)))
                    .forEach(row -> append(replacements, last, copy(row, last)));
        }
        return replacements;
    }

    /** Returns a row for the table that another is in. */
    private static SheetRow copy(SheetRow row, SheetRow neighbour) {
        return neighbour.table().newRow(fitted(row.filled(), neighbour.table()), row.table()::heading);
    }

    /** A table without the version's column is of version 1, and its own rows would read as cut short if it gained one. */
    static Map<String, String> fitted(Map<String, String> cells, Table table) {
        if (!table.keys().contains(FormatVersion.KEY)) {
            cells.remove(FormatVersion.KEY, "1");
        }
        return cells;
    }

    static void append(Map<SheetRow, List<SheetRow>> replacements, SheetRow above, SheetRow row) {
        replacements
                .computeIfAbsent(above, line -> new ArrayList<>(List.of(line)))
                .add(row);
    }

    private Map<String, String> row(Map<String, String> stored, Map<String, String> added) {
        Map<String, String> row = new LinkedHashMap<>(added);
        if (this == KEEP) {
            row.keySet().removeIf(SummaryColumn::isOurs);
        }
        stored.forEach((key, cell) -> {
            boolean stays =
                    switch (this) {
                        case KEEP, FILL -> true;
                        case FINISH -> mayBeTyped(key, stored);
                        case REPLACE -> mayBeTyped(key, stored) && !added.containsKey(key);
                    };
            if (stays) {
                row.put(key, cell);
            }
        });
        return row;
    }

    /** Our own notes say why a row has no cost. */
    private static boolean mayBeTyped(String key, Map<String, String> row) {
        return !SummaryColumn.isOurs(key)
                || FACTS.contains(key)
                || (key.equals("note") && row.containsKey("ns_per_op"));
    }
}
