package clockbench.measure.forks;

import clockbench.bench.Catalogue;
import clockbench.host.HostFiles;
import clockbench.host.LoadMeter;
import clockbench.io.Child;
import clockbench.jvm.Jvm;
import clockbench.measure.suite.Suite;
import clockbench.probe.Probes;
import clockbench.result.Plan;
import clockbench.result.Task;
import clockbench.result.store.RunFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Makes a whole run from its plan: the probes, and then round after round of forks that alternate. */
public final class RoundRunner {
    private final Plan plan;
    private final Schedule schedule;
    private final RunFolder folder;
    private final Driver driver;
    private final ClocksourceWatch kernel;
    private final Consumer<String> progress;

    public RoundRunner(
            Plan plan, Suite suite, List<Jvm> jvms, RunFolder folder, Driver driver, Consumer<String> progress) {
        this.plan = plan;
        this.schedule = new Schedule(suite, jvms, plan.clocksources());
        this.folder = folder;
        this.driver = driver;
        this.kernel = new ClocksourceWatch(driver, plan.clocksources().get(0));
        this.progress = progress;
    }

    /**
     * Each round is stored as it ends, so those that finished stay readable after a signal or a failure.
     *
     * @param needsAnotherRound is asked after the plan's last round, and after each further one
     */
    public void run(BooleanSupplier needsAnotherRound) {
        Child.killAllAtExit();
        driver.limitSwitches(schedule.mostSwitches(plan.rounds()));
        progress.accept("Measuring under " + String.join(", ", plan.clocksources()) + ": about "
                + schedule.estimatedSeconds(plan.rounds()) + " s left");
        LoadMeter whileProbing = new LoadMeter(Path.of("/"));
        probe();
        LoadMeter.Load load = whileProbing.read();
        try (LoadedJmh jmh = new LoadedJmh(schedule.suite(), schedule.jvms());
                ClassArchives archives = new ClassArchives(jmh, schedule, plan.rounds())) {
            Suite suite = new IterationSizer(schedule.suite(), schedule.jvms().get(0), jmh, progress).sized();
            Schedule sized = new Schedule(suite, schedule.jvms(), schedule.clocksources());
            Round round = new Round(sized, archives, jmh, kernel);
            TimeLeft timeLeft = new TimeLeft(plan.rounds(), sized.roundTime(), progress, System::nanoTime);
            for (int number = 1; number <= plan.rounds() || needsAnotherRound.getAsBoolean(); number++) {
                timeLeft.beginRound();
                LoadMeter meter = new LoadMeter(Path.of("/"));
                List<ForkSeries> measured = round.measure(load, timeLeft);
                load = meter.read();
                new RoundRecord(plan, number, measured, load).saveIn(folder);
            }
        }
    }

    /** The active clocksource comes first, since a switch clears the kernel's NTP state, which the probes read. */
    private void probe() {
        List<String> benchmarks = plan.tasks().stream()
                .map(Task::benchmark)
                .filter(name -> Catalogue.find(name).isPresent())
                .distinct()
                .toList();
        HostFiles host = HostFiles.live();
        for (String clocksource : plan.clocksources()) {
            kernel.ask(clocksource);
            for (int jvm = 1; jvm <= schedule.jvms().size() && kernel.look().equals(clocksource); jvm++) {
                Probes probes = Prober.run(schedule.jvms().get(jvm - 1), host, benchmarks);
                if (kernel.look().equals(clocksource)) {
                    folder.saveProbes(
                            jvm,
                            clocksource,
                            clocksource.equals(plan.clocksources().get(0)) ? probes : probes.withoutNtp());
                }
            }
        }
        kernel.ask(plan.clocksources().get(0));
    }
}
