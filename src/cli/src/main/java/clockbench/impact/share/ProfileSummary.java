package clockbench.impact.share;

import clockbench.error.BadInputException;
import clockbench.host.Clocksources;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a verdict or a projection needs of a profile. It names no frame, so a page may store it.
 *
 * @param clock the samples that are clock reads. Its range reaches up to those that could be
 * @param couldBe the share of the samples that are not seen to be clock reads, but could be
 * @param cpuTime the samples that ask for CPU time, which no clocksource changes
 * @param clocksource as the kernel names it, where the frames show it
 */
public record ProfileSummary(
        Share clock,
        double couldBe,
        Share cpuTime,
        Optional<String> clocksource,
        Route route,
        List<BlindSpot> blindSpots) {
    private static final String NONE = "none";
    private static final double WORTH_SAYING = 0.005;

    /** The way that the application's reads take. */
    public enum Route {
        /** They stay in the process, as a healthy clock's do. */
        PROCESS,
        /** They enter the kernel, as a slow clock's do. */
        SYSTEM_CALL,
        /** The kernel emulates them for an old binary, which is slow on any clocksource. */
        VSYSCALL,
        /** The preload library answers them. */
        PRELOAD,
        UNKNOWN
    }

    public ProfileSummary {
        blindSpots = List.copyOf(blindSpots);
    }

    public ProfileSummary with(BlindSpot spot) {
        List<BlindSpot> more = new ArrayList<>(blindSpots);
        more.add(spot);
        return new ProfileSummary(clock, couldBe, cpuTime, clocksource, route, more);
    }

    /** Tells whether a noticeable part of the samples could be clock reads, beyond those that are. */
    public boolean hasDoubtfulSamples() {
        return couldBe >= WORTH_SAYING;
    }

    public boolean isOnSlowDevice() {
        return clocksource.filter(Clocksources.SLOW_DEVICES::contains).isPresent();
    }

    /** Says what the profile cannot show. */
    public List<String> warnings() {
        String doubt = "Another " + Figures.percent(couldBe) + " of the CPU could be clock reads: those samples have no"
                + " name, are system calls with no caller, or are missing from a partial list.";
        return Stream.concat(
                        hasDoubtfulSamples() ? Stream.of(doubt) : Stream.empty(),
                        blindSpots.stream().map(BlindSpot::message))
                .toList();
    }

    /** Returns words of the form key=value, in letters, digits and {@code _.,=-} alone. */
    public String line() {
        return "clock=" + spelt(clock) + " could_be=" + couldBe + " cpu_time=" + spelt(cpuTime)
                + " clocksource=" + clocksource.orElse(NONE) + " route=" + spelt(route) + " blind_spots="
                + (blindSpots.isEmpty()
                        ? NONE
                        : blindSpots.stream().map(ProfileSummary::spelt).collect(Collectors.joining(",")));
    }

    private static String spelt(Share share) {
        return share.value() + "," + share.low() + "," + share.high();
    }

    private static String spelt(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Reads a {@link #line}. A later release's keys are skipped, and its blind spots forbid an all-clear. */
    public static ProfileSummary parse(String line) {
        Map<String, String> values = new HashMap<>();
        Stream.of(line.strip().split("\\s+"))
                .map(word -> word.split("=", 2))
                .filter(pair -> pair.length == 2 && pair[1].matches("[\\w.,-]{1,400}"))
                .forEach(pair -> values.put(pair[0], pair[1]));
        try {
            List<BlindSpot> spots = new ArrayList<>();
            Stream.of(required(values, "blind_spots").split(","))
                    .filter(name -> !name.equals(NONE))
                    .forEach(name -> spots.add(named(name, BlindSpot.values(), BlindSpot.UNRECOGNISED)));
            return new ProfileSummary(
                    share(required(values, "clock")),
                    fraction(required(values, "could_be")),
                    share(required(values, "cpu_time")),
                    Optional.of(required(values, "clocksource")).filter(name -> !name.equals(NONE)),
                    named(required(values, "route"), Route.values(), Route.UNKNOWN),
                    spots);
        } catch (IllegalArgumentException e) {
            throw new BadInputException("the profile that the page stores is damaged (" + e.getMessage()
                    + "); publish with --profile FILE to replace it, or with --profile '' to drop it");
        }
    }

    private static String required(Map<String, String> values, String key) {
        return Optional.ofNullable(values.get(key)).orElseThrow(() -> new IllegalArgumentException("no " + key));
    }

    private static <E extends Enum<E>> E named(String name, E[] known, E otherwise) {
        return Stream.of(known).filter(one -> spelt(one).equals(name)).findAny().orElse(otherwise);
    }

    private static Share share(String text) {
        double[] parts =
                Stream.of(text.split(",")).mapToDouble(ProfileSummary::fraction).toArray();
        if (parts.length != 3 || parts[1] > parts[0] || parts[0] > parts[2]) {
            throw new IllegalArgumentException(text + " is no share with its range");
        }
        return new Share(parts[0], parts[1], parts[2]);
    }

    private static double fraction(String text) {
        double value = Double.parseDouble(text);
        if (value >= 0 && value <= 1) {
            return value;
        }
        throw new IllegalArgumentException(text + " is not from 0 to 1");
    }
}
