package clockbench.cli;

import clockbench.files.AtomicFile;
import clockbench.files.RunFolder;
import clockbench.files.SummaryWriter;
import clockbench.measure.Jvm;
import clockbench.measure.Round;
import clockbench.report.Document;
import clockbench.report.Html;
import clockbench.report.Markup;
import clockbench.report.RunReport;
import clockbench.result.Plan;
import clockbench.result.Run;
import clockbench.result.Summariser;
import clockbench.result.Warning;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A run from its empty folder to its reports. */
final class Measurement {
    private Measurement() {}

    /** Measures the current clocksource. After a signal or a failure, the finished rounds stay readable in the folder. */
    static Run run(Plan plan, RunFolder folder, Jvm jvm, Console console) {
        folder.begin(plan);
        Round round = new Round(folder, jvm, plan.tasks());
        String clocksource = plan.clocksources().get(0);
        long start = System.nanoTime();
        for (int done = 0; done < plan.rounds(); done++) {
            long secondsLeft = done == 0
                    ? Round.estimatedSeconds(plan.tasks().size(), plan.rounds(), 1)
                    : TimeUnit.NANOSECONDS.toSeconds((System.nanoTime() - start) / done * (plan.rounds() - done));
            console.say("Round " + (done + 1) + " of " + plan.rounds() + ", " + clocksource + ": about " + secondsLeft
                    + " s left");
            round.run(done + 1, clocksource);
        }
        return finish(folder, console);
    }

    /** Derives the summary and the reports from the samples. */
    static Run finish(RunFolder folder, Console console) {
        Run run = Summariser.run(folder.recording());
        Document report = RunReport.of(List.of(run));
        AtomicFile.write(folder.summary(), SummaryWriter.write(List.of(run)));
        AtomicFile.write(folder.path().resolve("report.md"), Markup.markdown().render(report));
        AtomicFile.write(folder.path().resolve("report.html"), Html.render(report));
        if (!run.warnings().isEmpty()) {
            console.say("Warning: " + Warning.paragraph(run.warnings()));
        }
        console.say("The results are in " + folder.path());
        return run;
    }
}
