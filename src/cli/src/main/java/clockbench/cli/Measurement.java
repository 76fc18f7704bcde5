package clockbench.cli;

import clockbench.document.Document;
import clockbench.document.Html;
import clockbench.document.Markup;
import clockbench.error.WorkFailedException;
import clockbench.fleet.page.Page;
import clockbench.io.AtomicFile;
import clockbench.jvm.Child;
import clockbench.jvm.Starvation;
import clockbench.measure.Driver;
import clockbench.measure.JmhLock;
import clockbench.measure.Loopback;
import clockbench.measure.RoundRunner;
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
final class Measurement implements AutoCloseable {
    private final Request request;
    private final Console console;
    private final JmhLock lock;
    private final Object finishing = new Object();
    private volatile boolean madeTheFolder;
    private List<Run> runs = List.of();

    /** Refuses a machine on which no fork could run, before anything is made or switched. */
    Measurement(Request request, Console console) {
        this.request = request;
        this.console = console;
        Loopback.require();
        lock = JmhLock.take(console::say);
    }

    /**
     * Returns a run for each JVM. After a signal or a failure, the finished rounds are summarised all the same.
     *
     * @param needsAnotherRound is given the runs so far, once the plan's rounds are done
     * @param show is given the runs once, however the work ends, if a round finished
     */
    List<Run> run(
            Plan plan,
            RunFolder folder,
            Driver driver,
            Predicate<List<Run>> needsAnotherRound,
            Consumer<List<Run>> show) {
        madeTheFolder = !Files.exists(folder.path());
        folder.begin(plan);
        Thread onSignal = new Thread(() -> salvage(folder, show));
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            new RoundRunner(plan, request.suite(), request.jvms(), folder, driver, console::say)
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
            console.say("The finished rounds were not summarised: " + e.getMessage());
        }
    }

    /** Derives the summary and the reports from the samples. */
    private List<Run> finish(RunFolder folder, Consumer<List<Run>> show) {
        synchronized (finishing) {
            if (runs.isEmpty()) {
                runs = Summariser.runs(folder.recording());
                Document report = Page.of(runs);
                AtomicFile.write(folder.summary(), SummaryWriter.write(runs));
                AtomicFile.write(
                        folder.path().resolve("report.md"), Markup.markdown().render(report));
                AtomicFile.write(folder.path().resolve("report.html"), Html.render(report));
                runs.stream()
                        .flatMap(run -> run.warnings().stream())
                        .distinct()
                        .forEach(warning -> console.say("Warning: " + warning.message()));
                show.accept(runs);
                if (Files.exists(folder.path())) {
                    console.say("The results are in " + folder.path());
                }
            }
            return runs;
        }
    }

    @Override
    public void close() {
        lock.close();
    }
}
