package clockbench.host;

import java.nio.file.Path;

/** Reads the kernel's current clocksource. Only {@code clocksource-switch} writes it. */
public final class Clocksources {
    /** Stands for the name where {@code /sys} cannot be read. */
    public static final String UNKNOWN = "unknown";

    static final String CURRENT = "sys/devices/system/clocksource/clocksource0/current_clocksource";
    static final String AVAILABLE = "sys/devices/system/clocksource/clocksource0/available_clocksource";

    private Clocksources() {}

    public static String current() {
        return HostFiles.text(Path.of("/", CURRENT)).map(String::strip).orElse(UNKNOWN);
    }
}
