package clockbench.cli;

import clockbench.bench.Catalogue;
import clockbench.error.BadInputException;
import clockbench.gate.BaselineRule;
import clockbench.gate.Fitness;
import clockbench.gate.Gate;
import clockbench.result.Run;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Works out the least that a gate's rules need to have measured. */
record GateRequest(RunOptions options, Console console) {
    /** The read path and the backward steps come from the probes. A run needs a row, so it gets one fork of nanoTime. */
    Request forRules(Gate gate) {
        boolean held = gate.baseline().isPresent();
        boolean costs = held || !gate.maxNanos().isEmpty();
        Set<String> names = new LinkedHashSet<>(options.named());
        if (!(options.hasJar() && held && names.isEmpty())) {
            names.addAll(gate.maxNanos().keySet());
        }
        if (!options.hasJar() && held && options.listed().isEmpty()) {
            names.addAll(Run.JDK_CLOCKS);
        }
        if (names.isEmpty() && !options.hasJar()) {
            return options.request(List.of(Catalogue.NANO_TIME.method()), false, false, List.of(), 1, console);
        }
        return options.request(
                List.copyOf(names),
                held,
                true,
                gate.baseline().map(BaselineRule::tasks).orElse(List.of()),
                costs && !options.hasJar() ? Fitness.FEWEST_FORKS : RunOptions.DEFAULT_ROUNDS,
                console);
    }

    Request forABaseline() {
        Set<String> names = new LinkedHashSet<>(options.named());
        if (!options.hasJar()) {
            names.addAll(Run.JDK_CLOCKS);
        }
        Request request =
                options.request(List.copyOf(names), true, true, List.of(), RunOptions.DEFAULT_ROUNDS, console);
        if (request.rounds() < Fitness.AMPLE_FORKS) {
            throw new BadInputException(
                    "a baseline needs --rounds " + Fitness.AMPLE_FORKS + " or more (in Maven: clockbench.rounds)");
        }
        return request;
    }
}
