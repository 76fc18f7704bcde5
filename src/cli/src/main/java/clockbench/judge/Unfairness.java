package clockbench.judge;

import clockbench.result.Warning;
import java.util.List;

/** A reason why a comparison may be unfair. */
public sealed interface Unfairness {
    String message();

    enum Unlike implements Unfairness {
        JDKS("The JDKs differ, which alone moves instantNow and the JNI, JNA and FFM rows."),
        JVM_OPTIONS("The JVMs' options differ, which alone can move every row."),
        PRELOAD("Only one of the two was measured with the preload library, whose costs are not the machine's own."),
        BLACKHOLES(
                "JMH consumed the results in different ways (its blackhole mode), which alone moves every row by a few nanoseconds."),
        CPU_COUNTS("The CPU counts differ, so the all-CPU rows ran with different numbers of threads."),
        READ_PATHS(
                "Only one of the two machines needs a system call to read the time, which is slow. That is more often a setting than the hardware.");

        private final String message;

        Unlike(String message) {
            this.message = message;
        }

        @Override
        public String message() {
            return message;
        }
    }

    record NoControl(String label) implements Unfairness {
        @Override
        public String message() {
            return label
                    + " was measured without the empty benchmark that shows what other work on the machine did. So its slow moments are neither excused nor held against it; a new run would have one.";
        }
    }

    /** What one of a side's runs warned of. */
    record OfRun(String label, boolean onBase, List<Warning> warnings) implements Unfairness {
        @Override
        public String message() {
            return "When " + (onBase ? "the baseline, " + label + "," : label) + " was measured: "
                    + Warning.paragraph(warnings);
        }
    }
}
