package clockbench.publish.merge;

import clockbench.publish.merge.PageSettings.Setting;
import clockbench.result.Run;
import java.util.List;

/** What tests ask of a wiki, with no ear for warnings. */
public final class Publications {
    private Publications() {}

    public static Publication of(Run... runs) {
        return of(List.of(runs));
    }

    public static Publication of(List<Run> runs) {
        return new Publication(runs, PageSettings.NONE, false, warning -> {});
    }

    public static Publication against(String baseline, List<Run> runs) {
        return with(Setting.BASELINE, baseline, runs);
    }

    public static Publication with(Setting setting, String value, List<Run> runs) {
        return new Publication(runs, PageSettings.NONE.with(setting, value), false, warning -> {});
    }

    public static Publication replacing(Run run) {
        return new Publication(List.of(run), PageSettings.NONE, true, warning -> {});
    }
}
