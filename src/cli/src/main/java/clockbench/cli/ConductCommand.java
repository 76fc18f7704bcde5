package clockbench.cli;

import clockbench.measure.ShellDriver;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The Java half of {@code clockbench-sweep}, which alone calls it. It is no part of the public interface. */
@Command(hidden = true)
final class ConductCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--among", split = ",", required = true)
    private List<String> clocksources = new ArrayList<>();

    @Mixin
    private RunCommand run;

    @Override
    public Integer call() {
        PrintWriter out = Console.of(spec).out();
        ShellDriver driver = ShellDriver.connect(System.in, out);
        Console console = new Console(out, driver.messages());
        return console.guard(() -> {
            run.run(clocksources, driver::begin, driver, console);
            return 0;
        });
    }
}
