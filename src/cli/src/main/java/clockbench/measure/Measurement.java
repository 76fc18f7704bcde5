package clockbench.measure;

import clockbench.document.Document;
import clockbench.document.Html;
import clockbench.document.Markup;
import clockbench.error.WorkFailedException;
import clockbench.io.AtomicFile;
import clockbench.io.Child;
import clockbench.jvm.Starvation;
import clockbench.measure.forks.Driver;
import clockbench.measure.forks.Loopback;
import clockbench.measure.forks.RoundRunner;
import clockbench.report.RunReport;
import clockbench.result.Plan;
import clockbench.result.Run;
import clockbench.result.Summariser;
import clockbench.result.store.RunFolder;
import clockbench.result.store.SummaryWriter;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A run from its empty folder to its reports. While it is open, no other JMH run can start. */
public final class Measurement implements AutoCloseable {
    public static final String PAGE = "report.html";

    private final Request request;
    private final Consumer<String> say;
    private final JmhLock lock;
    private final Object finishing = new Object();
    private volatile boolean madeTheFolder;
    private List<Run> runs = List.of();

    /** Refuses a machine on which no fork could run, before anything is made or switched. */
    public Measurement(Request request, Consumer<String> say) {
        this.request = request;
        this.say = say;
        Loopback.require();
        lock = JmhLock.take(say);
    }

    /**
     * Returns a run for each JVM. After a signal or a failure, the finished rounds are summarised all the same.
     *
     * @param needsAnotherRound is given the runs so far, once the plan's rounds are done
     * @param show is given the runs once, however the work ends, if a round finished
     */
    public List<Run> run(
            Plan plan,
            RunFolder folder,
            Driver driver,
            Predicate<List<Run>> needsAnotherRound,
            Consumer<List<Run>> show) {
        madeTheFolder = !Files.exists(folder.path());
        folder.begin(plan);
        Runnable onSignal = () -> salvage(folder, show);
        Child.atExit(onSignal);
        try {
            new RoundRunner(plan, request.suite(), request.jvms(), folder, driver, say)
                    .run(() -> needsAnotherRound.test(Summariser.runs(folder.recording())));
        } catch (RuntimeException | OutOfMemoryError e) {
            driver.end();
            salvage(folder, show);
            Starvation.refuseIfShownBy(e instanceof WorkFailedException ? "" : String.valueOf(e));
            throw e;
        } finally {
            Child.forget(onSignal);
        }
        driver.end();
        return finish(folder, show);
    }

    /** The failure that ended the run is the one to report, so one that follows from it only gets a line. */
    private void salvage(RunFolder folder, Consumer<List<Run>> show) {
        try {
            if (folder.hasSamples()) {
                finish(folder, show);
            } else {
                folder.abandon();
                if (madeTheFolder) {
                    folder.path().toFile().delete(); // It stays if somebody has put a file of their own in it.
                }
            }
        } catch (WorkFailedException e) {
            say.accept("The finished rounds were not summarised: " + e.getMessage());
        }
    }

    /** Derives the summary and the reports from the samples. */
    private List<Run> finish(RunFolder folder, Consumer<List<Run>> show) {
        synchronized (finishing) {
            if (runs.isEmpty()) {
                runs = Summariser.runs(folder.recording());
                RunReport report = new RunReport(runs);
                AtomicFile.write(folder.summary(), SummaryWriter.write(runs));
                AtomicFile.write(folder.costs(), report.costs());
                Document full = report.full();
                AtomicFile.write(
                        folder.path().resolve("report.md"), Markup.markdown().render(full));
                AtomicFile.write(folder.path().resolve(PAGE), Html.render(full));
                show.accept(runs);
            }
            return runs;
        }
    }

    @Override
    public void close() {
        lock.close();
    }
}
