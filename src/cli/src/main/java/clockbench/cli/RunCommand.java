package clockbench.cli;

import clockbench.document.Markup;
import clockbench.fleet.page.Page;
import clockbench.host.Clocksources;
import clockbench.io.Scratch;
import clockbench.measure.Driver;
import clockbench.result.Plan;
import clockbench.result.Run;
import clockbench.result.store.RunFolder;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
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
    private RunFolderOptions where;

    @Mixin
    private RunOptions options;

    @Override
    public Integer call() {
        // Read again after the wait for the lock, whose holder may be a sweep.
        Supplier<List<String>> current = () -> List.of(Clocksources.current());
        run(options, where, current.get(), current, Driver.NOBODY, Console.of(spec));
        return 0;
    }

    /**
     * Measures, and prints the report or the summary.
     *
     * @param hoped the clocksources that a dry run shows
     * @param granted gives those that can really be measured; it is asked only once nothing more can be refused
     */
    static void run(
            RunOptions options,
            RunFolderOptions where,
            List<String> hoped,
            Supplier<List<String>> granted,
            Driver driver,
            Console console) {
        Request request = options.request(console);
        Plan draft = request.plan(hoped);
        RunFolder folder = where.folder(draft);
        if (where.isDryRun()) {
            console.print(request.describe(draft, folder));
            return;
        }
        where.csv().start(draft, console);
        try (Measurement measurement = new Measurement(request, console)) {
            measurement.run(
                    draft.under(granted.get()),
                    folder,
                    driver,
                    runs -> false,
                    runs -> show(runs, where, folder, console));
        }
    }

    private static void show(List<Run> runs, RunFolderOptions where, RunFolder folder, Console console) {
        if (where.csv().isWanted()) {
            where.csv().print(runs, console);
        } else {
            console.print(Markup.text().render(Page.of(runs)));
        }
        if (!where.keepsFolder()) {
            Scratch.delete(folder.path());
        }
    }
}
