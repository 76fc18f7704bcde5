package clockbench.impact.formats;

import clockbench.impact.share.ProfileSummary;
import java.nio.file.Path;

/** Reads a profile of any format. */
public final class ProfileFile {
    private ProfileFile() {}

    public static ProfileSummary summary(Path file) {
        return clockbench.impact.ProfileFile.read(file).summary();
    }
}
