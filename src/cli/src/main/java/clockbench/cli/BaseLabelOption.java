package clockbench.cli;

import clockbench.result.Run;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Picks the base out of a file that holds many machines, such as a wiki's CSV. */
final class BaseLabelOption {
    @Option(
            names = "--base-label",
            paramLabel = "TEXT",
            description = "The baseline's label, where its file holds many machines.")
    private @Nullable String label;

    boolean isGiven() {
        return label != null;
    }

    List<Run> open(Path path, Console console) {
        return Runs.ofOneKind(path, label, "name one with --base-label", console);
    }
}
