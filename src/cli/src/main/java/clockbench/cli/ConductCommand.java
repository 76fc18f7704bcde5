package clockbench.cli;

import clockbench.measure.ShellDriver;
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
    private RunFolderOptions where;

    @Mixin
    private RunOptions options;

    @Override
    public Integer call() {
        Console console = Console.of(spec);
        ShellDriver driver = ShellDriver.connect(System.in, console.out());
        RunCommand.run(options, where, clocksources, driver::begin, driver, console);
        return 0;
    }
}
