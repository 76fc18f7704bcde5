package clockbench.fleet;

import clockbench.error.BadInputException;
import clockbench.result.Labels;
import clockbench.result.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The machine being replaced, as a user names it. */
public final class BaseLabel {
    private BaseLabel() {}

    /** Returns the label as the runs spell it, or null for a blank one, which asks for no baseline. */
    public static @Nullable String among(List<Run> runs, @Nullable String typed) {
        if (typed == null || typed.isBlank()) {
            return null;
        }
        List<Run> matching = Labels.matching(runs, typed);
        if (matching.stream().map(Run::label).distinct().count() != 1) {
            throw new BadInputException(
                    "the baseline '" + typed + "' is not the label of one machine; give --baseline one of "
                            + Labels.of(matching.isEmpty() ? runs : matching) + ", or '' for none");
        }
        return matching.get(0).label();
    }
}
