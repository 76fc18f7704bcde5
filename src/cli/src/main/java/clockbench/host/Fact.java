package clockbench.host;

import java.util.Locale;

/** The facts kept about a machine. The lower-case name is its CSV column and its JSON key. */
public enum Fact {
    INSTANCE_TYPE("Instance type"),
    PLATFORM("Platform"),
    HYPERVISOR("Hypervisor"),
    CPU("CPU"),
    CPUS("CPU count"),
    ARCH("Architecture"),
    KERNEL("Kernel"),
    JDK("JDK"),
    OFFERED("Clocksources offered"),
    COUNTER_FLAGS("Counter flags"),
    BOOT_ARGS("Clock boot arguments"),
    KERNEL_LOG("Kernel log"),
    CONTAINER("Container"),
    TIME_NAMESPACE("Time namespace"),
    JVM_ARGS("JVM options"),
    BLACKHOLE("Blackhole mode"),
    NODE("Node"),
    THROTTLED_PERCENT("Throttled by a CPU quota, %"),
    /** {@code on} or {@code forced} for a JVM under the preload library, whose costs are not the bare machine's. */
    PRELOAD("Preload library"),
    TOOL_VERSION("clockbench version"),
    /** From the run's start to the end of its last fork, both by the whole seconds of the clock. */
    DURATION_SECONDS("Duration, s"),
    /** The part of {@link #JVM_ARGS} that the user gave with {@code --jvm-arg}. Releases up to 1.2 did not record it. */
    GIVEN_JVM_ARGS("JVM options given");

    /** The value of a fact that was read and found absent. One that could not be read is empty. */
    public static final String NONE = "none";

    private final String title;
    private final String key = name().toLowerCase(Locale.ROOT);

    Fact(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public String key() {
        return key;
    }

    /** Tells whether only a run has the fact: the doctor reads nothing of the kind. */
    public boolean isOfARun() {
        return compareTo(JVM_ARGS) >= 0;
    }
}
