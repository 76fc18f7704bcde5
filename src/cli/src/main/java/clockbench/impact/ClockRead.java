package clockbench.impact;

import clockbench.impact.Frame.Role;
import java.util.List;
import java.util.Optional;

/**
 * A stack that ends in the reading of a clock.
 *
 * @param callers the frames above the read, from the root
 * @param frames those of the read itself, of which there is at least one
 */
record ClockRead(Origin origin, List<Frame> callers, List<Frame> frames) {
    enum Origin {
        /** The process asked for the time. */
        APPLICATION,
        /** The kernel read the clock for its own ends, as TCP does. */
        KERNEL,
        /** The kernel read the clock, and the stack does not show for whom. */
        UNKNOWN,
        /** The process asked for CPU time. */
        CPU_TIME
    }

    static Optional<ClockRead> in(List<Frame> stack) {
        int first = -1;
        boolean otherClock = false;
        for (int i = 0; i < stack.size(); i++) {
            Role role = stack.get(i).role();
            if (role == Role.CPU_TIME) {
                return Optional.of(at(Origin.CPU_TIME, stack, first < 0 ? i : first));
            }
            first = first < 0 && role.readsClock() ? i : first;
            otherClock |= role == Role.OTHER_CLOCK;
        }
        if (first < 0) {
            return Optional.empty();
        }
        if (stack.get(first).role() != Role.KERNEL_READ) {
            return Optional.of(at(Origin.APPLICATION, stack, first));
        }
        boolean unexplained = first == 0 || stack.get(first - 1).role() == Role.ENTRY;
        return otherClock
                ? Optional.empty()
                : Optional.of(at(unexplained ? Origin.UNKNOWN : Origin.KERNEL, stack, first));
    }

    private static ClockRead at(Origin origin, List<Frame> stack, int first) {
        return new ClockRead(origin, stack.subList(0, first), stack.subList(first, stack.size()));
    }

    /** An interrupt that lands in the middle of a read is no sign of a system call. */
    boolean isInKernel() {
        for (Frame frame : frames) {
            if (frame.inKernel()) {
                return frame.role() != Role.INTERRUPT;
            }
        }
        return false;
    }

    Optional<String> clocksource() {
        return frames.stream()
                .takeWhile(frame -> frame.role() != Role.OTHER_CLOCK)
                .flatMap(frame -> KnownFrames.clocksource(frame).stream())
                .findFirst();
    }

    /** Prefers the nearest frame of the application's own, then any Java frame, then whatever is nearest. */
    String caller() {
        Frame nearestJava = null;
        for (int i = callers.size() - 1; i >= 0; i--) {
            Frame frame = callers.get(i);
            if (frame.isApplications()) {
                return frame.name();
            }
            nearestJava = nearestJava == null && frame.isJava() ? frame : nearestJava;
        }
        if (nearestJava != null) {
            return nearestJava.name();
        }
        return callers.isEmpty()
                ? "(no caller recorded)"
                : callers.get(callers.size() - 1).name();
    }
}
