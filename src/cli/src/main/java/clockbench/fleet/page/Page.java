package clockbench.fleet.page;

import clockbench.document.Document;
import clockbench.fleet.Standings;
import clockbench.impact.ClockShare;
import clockbench.report.RunReport;
import clockbench.result.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The document about any number of runs. One measurement gets a {@link RunReport}, and more get a {@link FleetReport}. */
public final class Page {
    private Page() {}

    public static Document of(List<Run> runs) {
        return of(runs, null);
    }

    /**
     * Holds the machines to a baseline, where there are several.
     *
     * @param baseline the label of some run, as {@link BaseLabel#among} gives it
     */
    public static Document of(List<Run> runs, @Nullable String baseline) {
        return of(runs, baseline, null);
    }

    /** Adds what the machines would mean for a profiled application. */
    public static Document of(List<Run> runs, @Nullable String baseline, @Nullable ClockShare profile) {
        Run first =
                runs.stream().filter(run -> run.jvmBase().isEmpty()).findFirst().orElse(runs.get(0));
        List<Run> others =
                runs.stream().filter(run -> !run.id().equals(first.id())).toList();
        return others.stream()
                        .allMatch(run ->
                                run.jvmBase().equals(first.id()) && run.label().equals(first.label()))
                ? RunReport.of(first, others)
                        .withOpening(
                                profile == null ? List.of() : ProfileSection.of(profile, Standings.of(runs, baseline)))
                : FleetReport.of(runs, baseline, profile);
    }
}
