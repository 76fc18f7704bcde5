package clockbench.result;

import clockbench.stats.Figures;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A doubt that travels with a run's numbers: what was seen, and what to do. Stored runs hold it as text, which
 * their samples must give again, so the wording stays.
 */
public sealed interface Warning {
    /** Ends a warning of a run that recorded how long its threads waited for a CPU. */
    String WAIT_LEFT_OUT = "Verdicts leave out the time spent waiting for a CPU.";

    /** Returns whole sentences. */
    String message();

    /** Returns the warnings as one paragraph, for a reader or for the cell that keeps them. */
    static String paragraph(List<? extends Warning> warnings) {
        return warnings.stream().map(Warning::message).collect(Collectors.joining(" "));
    }

    /** Tells whether other work or the hypervisor took the CPUs. */
    static boolean saysBusy(List<Warning> warnings) {
        String text = paragraph(warnings);
        return text.contains("The machine was busy") || text.contains("The hypervisor stole");
    }

    /** What a summary's {@code warnings} cell said. It is shown as it stands. */
    record Recorded(String message) implements Warning {}

    record Incomplete(int finishedRounds, int rounds) implements Warning {
        @Override
        public String message() {
            return "Incomplete: " + finishedRounds + " of " + rounds + " rounds finished.";
        }
    }

    /** A summary says that its run did not finish, and no more. */
    record Unfinished() implements Warning {
        @Override
        public String message() {
            return "Incomplete.";
        }
    }

    record ClocksourceRefused(String wanted, String found, long samples) implements Warning {
        @Override
        public String message() {
            return Figures.count(samples, "sample") + " not used: the kernel refused or dropped " + wanted
                    + " and was on " + found + "; dmesg may say why.";
        }
    }

    record ClocksourceChanged(String from, String to, long samples) implements Warning {
        @Override
        public String message() {
            return Figures.count(samples, "sample") + " not used: the clocksource changed from " + from + " to " + to
                    + " in mid-run; dmesg may say why.";
        }
    }

    record Busy(long percent) implements Warning {
        @Override
        public String message() {
            return "The machine was busy: other work took " + percent + "% of its CPU time. Stop it and run again.";
        }
    }

    /** Earlier releases that share a page look for this warning's first four words. */
    record BusyAndAllowedFor(long percent) implements Warning {
        @Override
        public String message() {
            return "The machine was busy: other work took " + percent + "% of its CPU time. " + WAIT_LEFT_OUT;
        }
    }

    record ThrottledAndAllowedFor(long percent) implements Warning {
        @Override
        public String message() {
            return "A CPU quota throttled " + percent + "% of its periods. " + WAIT_LEFT_OUT;
        }
    }

    record Stolen(long percent) implements Warning {
        @Override
        public String message() {
            return "The hypervisor stole " + percent + "% of the CPU time, so costs read high. Run again later.";
        }
    }

    record Throttled(long percent) implements Warning {
        @Override
        public String message() {
            return "A CPU quota throttled " + percent + "% of its periods, so costs read high. Raise the limit.";
        }
    }

    record Unsteady(List<String> benchmarks) implements Warning {
        @Override
        public String message() {
            return "Not in a steady state, so costs may read high: " + String.join(", ", benchmarks)
                    + ". Give a longer @Warmup, or --jvm-arg=-XX:+AlwaysPreTouch with a fixed heap.";
        }
    }

    /** Rows that cannot depend on the clocksource seemed to. */
    record Disturbed(List<String> benchmarks) implements Warning {
        @Override
        public String message() {
            return "The run was disturbed: " + String.join(", ", benchmarks) + " cannot depend on the clocksource, yet"
                    + " seemed to. Doubt differences of that size in the other rows too, and run again.";
        }
    }

    record NotTheActiveClocksource(String name) implements Warning {
        @Override
        public String message() {
            return "The file holds only " + name + ", which is not the clocksource that the machine was using.";
        }
    }

    record NoPerForkData() implements Warning {
        public static final String REASON =
                "no per-fork data, so the interval is weaker: JMH's own error, which is too small";

        @Override
        public String message() {
            return "This file has " + REASON + ".";
        }
    }
}
