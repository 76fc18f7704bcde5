package clockbench.judge;

/** A reason why a comparison may be unfair. */
public enum Unfairness {
    JDKS("The JDKs differ, which alone moves instantNow and the JNI, JNA and FFM rows."),
    JVM_OPTIONS("The JVMs' options differ, which alone can move every row."),
    PRELOAD("Only one of the two was measured with the preload library, whose costs are not the machine's own."),
    BLACKHOLES(
            "JMH consumed the results in different ways (its blackhole mode), which alone moves every row by a few nanoseconds."),
    CPU_COUNTS("The CPU counts differ, so the all-CPU rows ran with different numbers of threads."),
    READ_PATHS(
            "Only one of the two machines needs a system call to read the time, which is slow. That is more often a setting than the hardware.");

    private final String message;

    Unfairness(String message) {
        this.message = message;
    }

    public String message() {
        return message;
    }
}
