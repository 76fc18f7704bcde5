package clockbench.cli;

import clockbench.files.RunFolder;
import clockbench.measure.Child;
import clockbench.measure.Round;
import clockbench.report.Markup;
import clockbench.report.RunReport;
import clockbench.result.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The Java half of {@code clockbench-sweep}, which alone calls it. It is no part of the public interface. */
@Command(hidden = true)
final class SweepStepCommand implements Callable<Integer> {
    enum Step {
        /** Checks the options, and prints the plan for a person. */
        PLAN,
        /** Makes the run folder, and prints the rounds, the seconds that they will take, and the folder. */
        BEGIN,
        ROUND,
        FINISH
    }

    @Spec
    private CommandSpec spec;

    @Parameters(index = "0")
    private Step step;

    @Option(names = "--step-sources", split = ",")
    private List<String> sources = new ArrayList<>();

    @Option(names = "--step-folder")
    private Path folder = Path.of("");

    @Option(names = "--step-round")
    private int round;

    @Option(names = "--step-driver")
    private long driver;

    @Mixin
    private RunOptions options;

    @Override
    public Integer call() {
        Console console = Console.of(spec);
        switch (step) {
            case PLAN -> console.print(describe(options.plan(sources)));
            case BEGIN -> {
                Plan plan = options.plan(sources);
                options.folder(plan).begin(plan);
                console.print(plan.rounds() + " " + seconds(plan) + " "
                        + options.folder(plan).path() + "\n");
            }
            case ROUND -> {
                Child.exitWithDriver(driver);
                new Round(new RunFolder(folder), options.jvm(), options.tasks()).run(round, sources.get(0));
            }
            case FINISH ->
                console.print(Markup.text()
                        .render(RunReport.of(List.of(Measurement.finish(new RunFolder(folder), console)))));
        }
        return 0;
    }

    private String describe(Plan plan) {
        return "Clocksources: " + String.join(", ", plan.clocksources()) + " (the first is active)\n"
                + "Benchmarks:   "
                + plan.tasks().stream()
                        .map(task ->
                                task.benchmark() + (task.threads() == 1 ? "" : " on " + task.threads() + " threads"))
                        .collect(Collectors.joining(", "))
                + "\nRounds:       " + plan.rounds() + ", every other one with the clocksources in reverse order\n"
                + "Run folder:   " + options.folder(plan).path() + "\n"
                + "Duration:     about " + seconds(plan) + " s\n";
    }

    private static long seconds(Plan plan) {
        return Round.estimatedSeconds(
                plan.tasks().size(), plan.rounds(), plan.clocksources().size());
    }
}
