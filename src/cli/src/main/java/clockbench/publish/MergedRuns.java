package clockbench.publish;

import clockbench.files.SummaryReader;
import clockbench.files.SummaryWriter;
import clockbench.report.Document;
import clockbench.report.RunReport;
import clockbench.result.Run;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The runs already on a page together with the new ones. The page's CSV is the only record of the former. */
record MergedRuns(List<Run> runs, String csv, boolean changed) {
    static final String CSV_TITLE = "The data as CSV, which clockbench compare reads";

    /** An unchanged CSV is kept as the wiki has it, since a wiki may normalise what it stores. */
    static MergedRuns of(String origin, String storedCsv, List<Run> added) {
        List<Run> stored = storedCsv.isBlank() ? List.of() : SummaryReader.read(origin, storedCsv);
        List<Run> all = Run.distinct(Stream.concat(stored.stream(), added.stream()));
        boolean changed = !all.equals(stored);
        List<Run> ordered = all.stream()
                .sorted(Comparator.comparing(Run::label).thenComparing(Run::id))
                .toList();
        return new MergedRuns(ordered, changed ? SummaryWriter.write(ordered) : storedCsv, changed);
    }

    Document report() {
        return RunReport.of(runs);
    }
}
