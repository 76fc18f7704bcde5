package clockbench.fleet.page;

import clockbench.impact.share.ProfileSummary;
import clockbench.judge.Margins;
import clockbench.result.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a page is made by, besides its runs.
 *
 * @param baseline the label of the machine being replaced, as the runs spell it. Where none has it, the page says that it
 *     waits for one. Null compares every machine with the fastest
 * @param profile of the application, taken on the baseline
 */
public record PageOptions(
        @Nullable String baseline,
        Margins margins,
        @Nullable ProfileSummary profile) {

    boolean awaitsBaseline(List<Run> runs) {
        return baseline != null && runs.stream().noneMatch(run -> run.label().equals(baseline));
    }
}
