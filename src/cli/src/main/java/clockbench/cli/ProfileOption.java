package clockbench.cli;

import clockbench.impact.formats.ProfileFile;
import clockbench.impact.share.ProfileSummary;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The profile whose application a page speaks of. */
final class ProfileOption {
    @Option(
            names = "--profile",
            paramLabel = "FILE",
            description = "A profile taken on the baseline. Adds the application's CPU change on each machine.")
    private @Nullable Path file;

    /** Returns null where no file is named. */
    @Nullable
    ProfileSummary summary() {
        return file == null || file.toString().isEmpty() ? null : ProfileFile.summary(file);
    }

    Stream<Path> inputs() {
        return Stream.ofNullable(file);
    }
}
