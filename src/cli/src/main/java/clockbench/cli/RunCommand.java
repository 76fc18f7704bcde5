package clockbench.cli;

import clockbench.host.Clocksources;
import clockbench.report.Markup;
import clockbench.report.RunReport;
import clockbench.result.Plan;
import clockbench.result.Run;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        description = "Measure the current clocksource. Needs no privileges, and changes nothing.",
        sortOptions = false)
final class RunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private RunOptions options;

    @Override
    public Integer call() {
        Console console = Console.of(spec);
        Plan plan = options.plan(List.of(Clocksources.current()));
        Run run = Measurement.run(plan, options.folder(plan), options.jvm(), console);
        console.print(Markup.text().render(RunReport.of(List.of(run))));
        return 0;
    }
}
