package clockbench.cli;

import clockbench.io.AtomicFile;
import clockbench.result.Plan;
import clockbench.result.store.RunFolder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where a run goes, and whether it is made at all. */
final class RunFolderOptions {
    @Option(names = "--out", paramLabel = "DIR", description = "The run folder. Default: results/<label>-<UTC time>.")
    private @Nullable Path out;

    @Option(names = "--dry-run", description = "Print the plan and its duration, and measure nothing.")
    private boolean dryRun;

    @Mixin
    private CsvOutput csv;

    CsvOutput csv() {
        return csv;
    }

    /** A printed summary needs no folder, unless one is named. */
    boolean keepsFolder() {
        return out != null || !csv.isWanted();
    }

    boolean isDryRun() {
        return dryRun;
    }

    /** Refuses a folder that could not take the run. */
    RunFolder folder(Plan plan) {
        if (!keepsFolder()) {
            return CsvOutput.scratch(plan);
        }
        RunFolder folder = out != null ? new RunFolder(out) : RunFolder.under(Path.of("results"), plan);
        AtomicFile.requireFreshFolder(folder.path(), "--out");
        return folder;
    }
}
