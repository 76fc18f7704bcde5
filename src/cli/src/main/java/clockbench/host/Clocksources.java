package clockbench.host;

import java.nio.file.Path;

/** Reads the kernel's current clocksource. Only {@code clocksource-switch} writes it. */
public final class Clocksources {
    /** Stands for the name where {@code /sys} cannot be read. */
    public static final String UNKNOWN = "unknown";

    /** Prints the clocksource in use and those on offer, each after its file's name. */
    public static final String COMMAND =
            "grep . /sys/devices/system/clocksource/clocksource0/{current,available}_clocksource";

    static final String CURRENT = "sys/devices/system/clocksource/clocksource0/current_clocksource";
    public static final String AVAILABLE = "sys/devices/system/clocksource/clocksource0/available_clocksource";

    private Clocksources() {}

    public static String current() {
        return HostFiles.text(Path.of("/", CURRENT)).map(String::strip).orElse(UNKNOWN);
    }
}
