package clockbench.host;

import java.nio.file.Path;
import java.util.Set;

/** Reads the kernel's current clocksource. Only {@code clocksource-switch} writes it. */
public final class Clocksources {
    /** Stands for the name where {@code /sys} cannot be read. */
    public static final String UNKNOWN = "unknown";

    /** Prints the clocksource in use and those on offer, each after its file's name. */
    public static final String COMMAND =
            "grep . /sys/devices/system/clocksource/clocksource0/{current,available}_clocksource";

    /** Timers outside the processor. */
    public static final Set<String> SLOW_DEVICES = Set.of("hpet", "acpi_pm");

    static final String CURRENT = "sys/devices/system/clocksource/clocksource0/current_clocksource";
    public static final String AVAILABLE = "sys/devices/system/clocksource/clocksource0/available_clocksource";

    private Clocksources() {}

    /** Tells one that the kernel ranks below every sound fast one. */
    public static boolean isLastResort(String name) {
        return SLOW_DEVICES.contains(name) || name.contains("jiffies");
    }

    public static String current() {
        return HostFiles.text(Path.of("/", CURRENT)).map(String::strip).orElse(UNKNOWN);
    }
}
