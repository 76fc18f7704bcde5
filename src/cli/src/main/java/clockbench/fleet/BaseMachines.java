package clockbench.fleet;

import clockbench.judge.ComparedMachine;
import clockbench.result.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What stands for some runs as a baseline. */
public final class BaseMachines {
    private BaseMachines() {}

    /** Returns, for each JVM, the latest run of the median node, and says which that is where there was a choice. */
    public static List<ComparedMachine> of(List<Run> runs, Consumer<String> say) {
        List<ComparedMachine> medians = new ArrayList<>();
        for (MachineKind kind : MachineKind.allOf(runs)) {
            ComparedMachine median = kind.median();
            if (kind.runCount() > 1) {
                say.accept("Of the " + kind.runCount() + " runs of " + kind.name() + ", the baseline is "
                        + median.run().id() + ": the latest"
                        + (kind.nodes().size() == 1 ? "." : " of the median node, " + median.member() + "."));
            }
            medians.add(median);
        }
        return medians;
    }
}
