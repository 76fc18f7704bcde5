package clockbench.probe;

import java.math.BigDecimal;
import java.util.function.BiConsumer;

/** Writes what the probes found as {@code probe.properties} holds it, which is also how their JVM hands it over. */
public final class ProbeText {
    public static final String VERSION = "1";

    /** Begins the keys of a clock's profile, before its name. */
    public static final String CLOCK = "clock.";

    private ProbeText() {}

    public static String write(Probes probes) {
        StringBuilder text = new StringBuilder("format_version=" + VERSION + "\n");
        BiConsumer<String, Double> number = (key, value) -> {
            if (Double.isFinite(value)) {
                text.append(key + "="
                        + BigDecimal.valueOf(value).stripTrailingZeros().toPlainString() + "\n");
            }
        };
        for (Probe probe : Probe.values()) {
            if (probe.isNumber()) {
                number.accept(probe.property(), probes.number(probe));
            } else if (probes.has(probe)) {
                text.append(probe.property() + "=" + probes.word(probe) + "\n");
            }
        }
        probes.clocks().forEach((name, profile) -> {
            for (int i = 0; i < ClockProfile.KEYS.size(); i++) {
                number.accept(
                        CLOCK + name + "." + ClockProfile.KEYS.get(i),
                        profile.values().get(i));
            }
        });
        return text.toString();
    }
}
