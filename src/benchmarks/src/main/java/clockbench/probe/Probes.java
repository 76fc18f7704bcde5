package clockbench.probe;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the probes found under one clocksource. A figure that was not measured is absent. */
public record Probes(Map<Probe, String> words, Map<Probe, Double> numbers, Map<String, ClockProfile> clocks) {
    public static final Probes NONE = new Probes(Map.of(), Map.of(), Map.of());
    public static final String VDSO = "vdso";
    public static final String SYSCALL = "syscall";

    public Probes {
        words = Map.copyOf(words);
        numbers = Map.copyOf(numbers);
        clocks = Collections.unmodifiableMap(new LinkedHashMap<>(clocks));
    }

    public String word(Probe probe) {
        return words.getOrDefault(probe, "");
    }

    /** Returns NaN for what was not measured, so that every comparison with it is false. */
    public double number(Probe probe) {
        return numbers.getOrDefault(probe, Double.NaN);
    }

    public boolean has(Probe probe) {
        return words.containsKey(probe) || numbers.containsKey(probe);
    }
}
