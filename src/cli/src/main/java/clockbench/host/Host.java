package clockbench.host;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A machine's facts, as text. What could not be read is the empty string. */
public record Host(Map<Fact, String> facts) {
    public static final Host UNKNOWN = new Host(Map.of());

    public static final String EC2 = "Amazon EC2";
    public static final String HYPER_V = "Hyper-V";
    public static final String VIRTUALBOX = "VirtualBox";

    static final String NO_CONTAINER = "no sign of one";

    public Host {
        Map<Fact, String> known = new EnumMap<>(Fact.class);
        known.putAll(facts);
        known.values().removeIf(String::isEmpty);
        facts = Collections.unmodifiableMap(known);
    }

    public String get(Fact fact) {
        return facts.getOrDefault(fact, "");
    }

    public Host with(Fact fact, String value) {
        Map<Fact, String> changed = new HashMap<>(facts);
        changed.put(fact, value);
        return new Host(changed);
    }

    /** Matches whole words: {@code tsc} also occurs inside other names. */
    public boolean has(Fact fact, String word) {
        return words(fact).contains(word);
    }

    public List<String> words(Fact fact) {
        return words(get(fact));
    }

    public static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+", -1));
    }

    /** Returns a boot argument's value. Where it is given twice, the kernel keeps the last. */
    public Optional<String> bootArgument(String name) {
        return words(Fact.BOOT_ARGS).stream()
                .filter(argument -> argument.startsWith(name + "="))
                .reduce((first, last) -> last)
                .map(argument -> argument.substring(name.length() + 1));
    }

    /** Where the hypervisor is unknown, as on arm64, a machine is neither this nor {@link #isVirtual}. */
    public boolean isBareMetal() {
        return get(Fact.HYPERVISOR).equals(Fact.NONE);
    }

    public boolean isVirtual() {
        return !get(Fact.HYPERVISOR).isEmpty() && !isBareMetal();
    }

    public boolean isContainer() {
        return !List.of("", Fact.NONE, NO_CONTAINER).contains(get(Fact.CONTAINER));
    }

    /** Returns the CPU count, or 0 where it is unknown. */
    public int cpus() {
        return get(Fact.CPUS).matches("\\d{1,6}") ? Integer.parseInt(get(Fact.CPUS)) : 0;
    }
}
