package clockbench.gate;

import clockbench.bench.Catalogue;
import clockbench.error.BadInputException;
import clockbench.judge.RowCost;
import clockbench.measure.Choices;
import clockbench.measure.Request;
import clockbench.result.Run;
import clockbench.result.Task;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Works out the least that a gate's rules need to have measured. */
public record GateRequest(Choices choices, Consumer<String> say) {
    /** The read path and the backward steps come from the probes. A run needs a row, so it gets one fork of nanoTime. */
    public Request forRules(Gate gate) {
        boolean held = gate.baseline().isPresent();
        boolean costs = held || !gate.maxNanos().isEmpty();
        Set<String> names = new LinkedHashSet<>(choices.named());
        if (!(choices.hasJar() && held && names.isEmpty())) {
            names.addAll(gate.maxNanos().keySet());
        }
        if (!choices.hasJar() && held && choices.listed().isEmpty()) {
            names.addAll(Run.JDK_CLOCKS);
        }
        if (names.isEmpty() && !choices.hasJar()) {
            return choices.request(List.of(Catalogue.NANO_TIME.method()), false, false, List.of(), 1, say);
        }
        Request request = choices.request(
                List.copyOf(names),
                held,
                true,
                gate.baseline().map(BaselineRule::tasks).orElse(List.of()),
                costs && !choices.hasJar() ? RowCost.FEWEST_FORKS : Choices.DEFAULT_ROUNDS,
                say);
        // A name may have chosen rows as a pattern. As a limit it would check nothing, which --warn-only would let by.
        List<String> rows =
                request.suite().tasks().stream().map(Task::benchmark).distinct().toList();
        for (String limited : gate.maxNanos().keySet()) {
            if (!rows.contains(limited)) {
                throw new BadInputException("there is no benchmark named '" + limited
                        + "'; give --max-ns a whole name, such as " + rows.get(rows.size() - 1));
            }
        }
        return request;
    }

    public Request forABaseline() {
        Set<String> names = new LinkedHashSet<>(choices.named());
        if (!choices.hasJar()) {
            names.addAll(Run.JDK_CLOCKS);
        }
        Request request = choices.request(List.copyOf(names), true, true, List.of(), Choices.DEFAULT_ROUNDS, say);
        if (request.rounds() < RowCost.AMPLE_FORKS) {
            throw new BadInputException("a baseline needs --rounds " + RowCost.AMPLE_FORKS + " or more");
        }
        return request;
    }
}
