package clockbench.impact.formats;

import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.ClockShare;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Knows the events and units that count CPU time, and accounts for the samples of each event in one profile. */
final class Events {
    /** perf may add a kind of core and modifiers, as in cpu_atom/cycles/P. With :k it samples only the kernel. */
    private static final Pattern CPU_TIME = Pattern.compile("(?i)cpu|[ci]timer|(?:\\w++/)?(?:(?:cpu|task)-clock"
            + "|(?:cpu[-_]|ref-)?cycles|cpu_clk_unhalted(?:\\.(?:thread|core|ref)\\w*+)?)(?:[:/,](?!p*kp*$).*+)?");

    private static final Pattern TIME_UNIT = Pattern.compile("(?i)samples?|cycles|[nuµm]?s|\\w*sec(?:ond)?s?");

    private final Set<String> counted = new HashSet<>();
    private final Map<String, Double> leftOut = new TreeMap<>();

    static boolean countsCpuTime(String event) {
        return CPU_TIME.matcher(event).matches();
    }

    /** async-profiler counts both cycles and page faults in "total" or "events". Any other unit must be one of time. */
    static void checkUnit(String name, String unit, ClockShare share) {
        if (Set.of("total", "events", "count").contains(unit)) {
            share.note(BlindSpot.UNKNOWN_EVENT);
        } else if (!TIME_UNIT.matcher(unit).matches()) {
            throw ProfileFile.notOfCpu(name, "counts " + unit);
        }
    }

    /** Tells whether to count an event's samples, and else leaves them out. The event is empty if none is named. */
    boolean accept(String event, double samples) {
        if (event.isEmpty() || countsCpuTime(event)) {
            counted.add(event);
            return true;
        }
        leaveOut(event, samples);
        return false;
    }

    void leaveOut(String event, double samples) {
        leftOut.merge(event, samples, Double::sum);
    }

    /** Tells the share what was left out, and whether what was counted covers all of the CPU's time. */
    void noteIn(String name, ClockShare share) {
        if (counted.isEmpty()) {
            throw ProfileFile.notOfCpu(name, "counts another event than cycles or cpu-clock");
        }
        if (!counted.contains("")) {
            share.eventIsCpu();
        }
        leftOut.forEach((event, samples) -> {
            boolean isCpuTime = countsCpuTime(event);
            share.leaveOut(samples, "of " + event + (isCpuTime ? ", in a group" : ", which is not known as CPU time"));
            // An unknown event may be all that the profile has of one kind of core.
            String core = event.substring(0, event.indexOf('/') + 1);
            if (isCpuTime || counted.stream().allMatch(other -> other.contains("/") && !other.startsWith(core))) {
                share.note(BlindSpot.INCOMPLETE);
            }
        });
    }
}
