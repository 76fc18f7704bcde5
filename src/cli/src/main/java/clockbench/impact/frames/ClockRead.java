package clockbench.impact.frames;

import clockbench.impact.frames.Frame.Role;
import java.util.List;
import java.util.Optional;

/**
 * A stack that ends in the reading of a clock.
 *
 * @param callers the frames above the read, from the root
 * @param frames those of the read itself, of which there is at least one
 */
public record ClockRead(Origin origin, List<Frame> callers, List<Frame> frames) {
    public enum Origin {
        /** The process asked for the time. */
        APPLICATION,
        /** The kernel read the clock for its own ends, as TCP does. */
        KERNEL,
        /** The kernel read the clock, and the stack does not show for whom. */
        UNKNOWN,
        /** The process asked for CPU time. */
        CPU_TIME
    }

    public static Optional<ClockRead> in(List<Frame> stack) {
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
        boolean unexplained = first == 0
                || tellsNothing(stack.get(first - 1))
                || stack.get(first - 1).role() == Role.UNNAMED;
        return otherClock
                ? Optional.empty()
                : Optional.of(at(unexplained ? Origin.UNKNOWN : Origin.KERNEL, stack, first));
    }

    /** Tells whether a stack in which no read is seen could be one all the same. */
    public static boolean couldBeIn(List<Frame> stack) {
        int last = stack.size() - 1;
        if (last < 0 || stack.get(last).role() == Role.UNNAMED) {
            return true;
        }
        if (has(stack, Role.SUSPECT) && !has(stack, Role.OTHER_CLOCK)) {
            return true;
        }
        int caller = last;
        while (caller >= 0 && tellsNothing(stack.get(caller))) {
            caller--;
        }
        // Only a native caller shows which system call it is. A root may be just a thread's name.
        return caller < last && (caller <= 0 || !stack.get(caller).isNative());
    }

    private static boolean tellsNothing(Frame frame) {
        return frame.role() == Role.ENTRY || frame.role() == Role.PASSAGE;
    }

    private static boolean has(List<Frame> stack, Role role) {
        return stack.stream().anyMatch(frame -> frame.role() == role);
    }

    private static ClockRead at(Origin origin, List<Frame> stack, int first) {
        return new ClockRead(origin, stack.subList(0, first), stack.subList(first, stack.size()));
    }

    /** An interrupt that lands in the middle of a read is no sign of a system call. */
    public boolean isInKernel() {
        for (Frame frame : frames) {
            if (frame.inKernel()) {
                return frame.role() != Role.INTERRUPT || isEmulated();
            }
        }
        return false;
    }

    public boolean isEmulated() {
        return frames.stream().anyMatch(frame -> frame.name().equals(KnownFrames.VSYSCALL));
    }

    public boolean isPreloaded() {
        return frames.stream().anyMatch(frame -> frame.name().equals(KnownFrames.PRELOAD));
    }

    /** Tells whether the sample fell in a filter of system calls, such as a container's. */
    public boolean isInSeccomp() {
        return frames.stream()
                .map(Frame::name)
                .anyMatch(name -> name.contains("seccomp") || name.equals("secure_computing"));
    }

    public Optional<String> clocksource() {
        return frames.stream()
                .takeWhile(frame -> frame.role() != Role.OTHER_CLOCK)
                .flatMap(frame -> KnownFrames.clocksource(frame).stream())
                .findFirst();
    }

    /** Prefers the nearest frame of the application's own, then any Java frame, then the nearest that tells anything. */
    public String caller() {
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
        return callers.stream()
                .filter(frame -> !tellsNothing(frame) && frame.role() != Role.UNNAMED)
                .reduce((further, nearer) -> nearer)
                .map(Frame::name)
                .orElse("(no caller recorded)");
    }
}
