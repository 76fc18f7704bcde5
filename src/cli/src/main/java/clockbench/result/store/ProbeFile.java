package clockbench.result.store;

import clockbench.bench.Catalogue;
import clockbench.error.BadInputException;
import clockbench.probe.ClockProfile;
import clockbench.probe.Probe;
import clockbench.probe.ProbeText;
import clockbench.probe.Probes;
import java.io.IOException;
import java.io.StringReader;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/** Reads {@code probe.properties}. A file without a version is version 1. */
public final class ProbeFile {

    private ProbeFile() {}

    /** Reads the text; {@code origin} names it in messages. */
    public static Probes read(String origin, String text) {
        Map<String, String> values = entries(origin, text);
        String version = values.getOrDefault("format_version", ProbeText.VERSION);
        if (!version.equals(ProbeText.VERSION)) {
            throw new BadInputException(
                    origin + " has format version " + version + "; read it with a newer clockbench");
        }
        Map<Probe, String> words = new EnumMap<>(Probe.class);
        Map<Probe, Double> numbers = new EnumMap<>(Probe.class);
        for (Probe probe : Probe.values()) {
            String value = values.getOrDefault(probe.property(), "").toLowerCase(Locale.ROOT);
            if (value.isEmpty() || value.equals("unknown")) {
                continue;
            }
            if (probe.isNumber()) {
                numbers.put(probe, number(origin, probe.property(), value));
            } else if (probe.accepts(value)) {
                words.put(probe, value);
            } else {
                throw new BadInputException(
                        origin + ": " + probe.property() + " must be " + probe.choices() + ", not " + value);
            }
        }
        Map<String, ClockProfile> clocks = new LinkedHashMap<>();
        for (String name : Catalogue.names(Catalogue.Suite.ALL)) {
            String prefix = (ProbeText.CLOCK + name + ".").toLowerCase(Locale.ROOT);
            if (values.containsKey(prefix + "p50_ns")) {
                clocks.put(
                        name,
                        ClockProfile.of(key -> number(origin, prefix + key, values.getOrDefault(prefix + key, ""))));
            }
        }
        return new Probes(words, numbers, clocks);
    }

    private static Map<String, String> entries(String origin, String text) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text));
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException(
                    origin + " is not a properties file (" + e.getMessage() + "); capture it again");
        }
        Map<String, String> values = new HashMap<>();
        for (String key : properties.stringPropertyNames()) {
            values.put(
                    key.toLowerCase(Locale.ROOT),
                    properties.getProperty(key, "").replace("\"", "").strip());
        }
        return values;
    }

    private static double number(String origin, String key, String value) {
        if (!value.matches("(-?\\d+(\\.\\d+)?)?")) {
            throw new BadInputException(origin + ": " + key + " must be a plain number such as 27.5, not " + value);
        }
        return value.isEmpty() ? Double.NaN : Double.parseDouble(value);
    }
}
