package clockbench.publish;

import clockbench.publish.PageSettings.Setting;
import clockbench.result.Run;
import java.util.List;

/** What tests ask of a wiki, with no ear for warnings. */
final class Publications {
    private Publications() {}

    static Publication of(Run... runs) {
        return of(List.of(runs));
    }

    static Publication of(List<Run> runs) {
        return new Publication(runs, PageSettings.NONE, false, warning -> {});
    }

    static Publication against(String baseline, List<Run> runs) {
        return with(Setting.BASELINE, baseline, runs);
    }

    static Publication with(Setting setting, String value, List<Run> runs) {
        return new Publication(runs, PageSettings.NONE.with(setting, value), false, warning -> {});
    }

    static Publication replacing(Run run) {
        return new Publication(List.of(run), PageSettings.NONE, true, warning -> {});
    }
}
