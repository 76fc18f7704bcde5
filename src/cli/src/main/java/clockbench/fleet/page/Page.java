package clockbench.fleet.page;

import clockbench.document.Document;
import clockbench.report.RunReport;
import clockbench.result.Run;
import java.util.List;

/** The document about any number of runs. One measurement gets a {@link RunReport}, and more get a {@link FleetReport}. */
public final class Page {
    private Page() {}

    public static Document of(List<Run> runs, PageOptions options) {
        if (!RunReport.isOne(runs) || options.awaitsBaseline(runs)) {
            return FleetReport.of(Fleet.of(runs, options));
        }
        Document report = new RunReport(runs).full();
        return options.profile() == null
                ? report
                : report.withOpening(new ProfileSection(options.profile(), Fleet.of(runs, options)).blocks());
    }

    /** Gives the page's figures as a CSV. */
    public static String costs(List<Run> runs, PageOptions options) {
        return RunReport.isOne(runs) ? new RunReport(runs).costs() : FleetCosts.csv(Fleet.of(runs, options));
    }

    /** Gives the top of the page, for scripts. */
    public static String json(List<Run> runs, PageOptions options) {
        return FleetJson.of(Fleet.of(runs, options));
    }
}
