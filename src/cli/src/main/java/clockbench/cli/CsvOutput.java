package clockbench.cli;

import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.result.Plan;
import clockbench.result.Run;
import clockbench.result.store.JobMarks;
import clockbench.result.store.LogMark;
import clockbench.result.store.SummaryWriter;
import java.util.List;
import picocli.CommandLine.Option;

/** Prints a measurement's {@code summary.csv}, for a machine from which only a log comes back. */
final class CsvOutput {
    enum Format {
        TEXT,
        CSV
    }

    @Option(
            names = "--format",
            paramLabel = "text|csv",
            description = "csv prints summary.csv, and keeps no folder unless --out names one. Default: text.")
    private Format format = Format.TEXT;

    private boolean started;

    /** For a command whose own {@code --format} has more values. */
    void want() {
        format = Format.CSV;
    }

    boolean isWanted() {
        return format == Format.CSV;
    }

    /** Call it before any wait or work, so that the log of a pod which dies in them names its node. */
    void start(Plan plan, Console console) {
        start(plan.id(), plan.host(), console);
    }

    private void start(String run, Host host, Console console) {
        if (isWanted() && !started) {
            started = true;
            console.say(LogMark.start(run, host.get(Fact.NODE)));
            JobMarks.ofThisPod(System.getenv()).ifPresent(console::say);
        }
    }

    /** Takes the runs of one measurement. Standard output gets the summary and nothing else. */
    void print(List<Run> runs, Console console) {
        start(runs.get(0).measurementId(), runs.get(0).host(), console);
        console.say(LogMark.summary(runs));
        console.print(SummaryWriter.write(runs));
        console.say(LogMark.end(runs));
    }
}
