package clockbench.host;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The event in which the kernel's watchdog gave up on tsc, as far as its own lines explain it. Twice a second the
 * watchdog compares how much time tsc and a second clock have counted.
 *
 * @param tscMillis what tsc counted in the last interval, or NaN
 * @param watchdogMillis what the second clock counted, or NaN
 */
public record Demotion(Reason reason, double tscMillis, double watchdogMillis) {
    public enum Reason {
        CPUS_DISAGREED,
        /** No skew was seen: the watchdog gave up because its own reads took too long. */
        SLOW_READOUT,
        /** The second clock overflowed or stood still. */
        WATCHDOG_MISCOUNTED,
        /** The interval was far from its half second, so the machine was not running. */
        PAUSED,
        DRIFTED,
        UNEXPLAINED;

        private String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        public boolean isFalseAlarm() {
            return this == SLOW_READOUT || this == WATCHDOG_MISCOUNTED;
        }
    }

    private static final String TSC_MS = "tsc-ms=";
    private static final String WATCHDOG_MS = "watchdog-ms=";

    /** Twice the interval that the watchdog asks for. */
    private static final double PAUSE_MILLIS = 1_000;

    /** Two sound clocks agree to within this share of an interval. */
    private static final double TOLERANCE = 0.0005;

    private static final Pattern OPENING =
            Pattern.compile("(?i)clocksource '?[\\w-]+'? (as )?unstable|read-back delay.*marking (\\S+ )?unstable"
                    + "|on cpu\\d+: [\\w-]+ read-back delay");
    private static final Pattern CPU_SKEW = Pattern.compile("inter CPU skew|CPUs \\S+ (ahead of|behind) CPU");
    private static final Pattern TSC_MEGAHERTZ =
            Pattern.compile("(?:Detected|clocksource calibration:) (\\d{2,5}\\.\\d+) MHz");
    private static final Pattern HPET_MEGAHERTZ = Pattern.compile("(\\d{1,4}\\.\\d+) MHz counter");
    private static final Map<String, Double> MEGAHERTZ =
            Map.of("acpi_pm", 3.579545, "kvm-clock", 1e3, "xen", 1e3, "hyperv_clocksource_tsc_page", 10.0);

    /** Reads what {@link #words} stored. */
    public static Demotion on(Host host) {
        return new Demotion(
                Stream.of(Reason.values())
                        .filter(reason -> host.has(Fact.KERNEL_LOG, reason.word()))
                        .findFirst()
                        .orElse(Reason.UNEXPLAINED),
                KernelLog.figure(host, TSC_MS),
                KernelLog.figure(host, WATCHDOG_MS));
    }

    Stream<String> words() {
        return Stream.of(
                        reason == Reason.UNEXPLAINED ? "" : reason.word(),
                        word(TSC_MS, tscMillis),
                        word(WATCHDOG_MS, watchdogMillis))
                .filter(word -> !word.isEmpty());
    }

    private static String word(String key, double millis) {
        return Double.isFinite(millis) ? String.format(Locale.ROOT, "%s%.1f", key, millis) : "";
    }

    /** What the watchdog said at any other time is no evidence about this event. */
    static Demotion in(String clockLines) {
        String event = lastEvent(clockLines.lines().toList());
        Count tsc = Count.in(event, "cs", "Clocksource", name -> lastFigure(TSC_MEGAHERTZ, clockLines));
        Count watchdog = Count.in(
                event,
                "wd",
                "Watchdog",
                name -> name.equals("hpet")
                        ? lastFigure(HPET_MEGAHERTZ, clockLines)
                        : MEGAHERTZ.getOrDefault(name, Double.NaN));
        return new Demotion(reason(event, tsc, watchdog), tsc.millis, watchdog.millis);
    }

    private static String lastEvent(List<String> lines) {
        StringBuilder event = new StringBuilder();
        boolean open = false;
        for (String line : lines) {
            if (OPENING.matcher(line).find()) {
                open = KernelLog.TSC_DEMOTED.isIn(line);
                event.setLength(open ? 0 : event.length());
            }
            if (open) {
                event.append(line).append('\n');
            }
        }
        return event.toString();
    }

    private static Reason reason(String event, Count tsc, Count watchdog) {
        if (CPU_SKEW.matcher(event).find()) {
            return Reason.CPUS_DISAGREED;
        }
        if (event.lines().limit(1).anyMatch(line -> line.contains("read-back delay"))) {
            return Reason.SLOW_READOUT;
        }
        if (tsc.millis > 0 && (watchdog.millis == 0 || watchdog.explainsByOverflow(tsc.millis))) {
            return Reason.WATCHDOG_MISCOUNTED;
        }
        // A hypervisor's clock is a full 64 bits wide, and is right across a move, in which tsc may jump.
        boolean jumped =
                watchdog.name.matches("kvm-clock|xen|hyperv_.*") && (tsc.millis >= PAUSE_MILLIS || tsc.millis == 0);
        if (watchdog.millis >= PAUSE_MILLIS || jumped) {
            return Reason.PAUSED;
        }
        // Jiffies count timer interrupts, which a busy machine loses, so they convict nobody.
        return tsc.millis < PAUSE_MILLIS && watchdog.millis > 0 && !watchdog.name.contains("jiffies")
                ? Reason.DRIFTED
                : Reason.UNEXPLAINED;
    }

    private static double lastFigure(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .reduce((first, last) -> last)
                .map(found -> Double.parseDouble(found.group(1)))
                .orElse(Double.NaN);
    }

    /**
     * One clock's line in the event. Kernels before 5.13 give only its cycles, and those from 7.1 only nanoseconds.
     *
     * @param periodMillis after how long it overflows, or NaN
     */
    private record Count(String name, double millis, double periodMillis) {
        static Count in(String event, String key, String title, ToDoubleFunction<String> megahertzOf) {
            Optional<MatchResult> interval = first(title + " +([\\w-]+) interval: +(\\d{1,19})ns", event);
            if (interval.isPresent()) {
                return new Count(
                        interval.get().group(1),
                        Double.parseDouble(interval.get().group(2)) / 1e6,
                        Double.NaN);
            }
            String hex = ": (\\p{XDigit}{1,16})";
            return first(
                            "'([\\w-]+)' (?:" + key + "_nsec: (-?\\d{1,19}) )?" + key + "_now" + hex + " " + key
                                    + "_last" + hex + " mask" + hex,
                            event)
                    .map(line -> of(line, megahertzOf.applyAsDouble(line.group(1))))
                    .orElse(new Count("", Double.NaN, Double.NaN));
        }

        private static Count of(MatchResult line, double megahertz) {
            long mask = Long.parseUnsignedLong(line.group(5), 16);
            long cycles =
                    (Long.parseUnsignedLong(line.group(3), 16) - Long.parseUnsignedLong(line.group(4), 16)) & mask;
            double millis = line.group(2) == null ? cycles / megahertz / 1e3 : Double.parseDouble(line.group(2)) / 1e6;
            return new Count(
                    line.group(1), Math.max(0, millis), mask > 0 ? (mask + 1.0) * millis / cycles : Double.NaN);
        }

        private static Optional<MatchResult> first(String pattern, String text) {
            return Pattern.compile(pattern).matcher(text).results().findFirst();
        }

        /** The kernel takes more than half a period for an overflow too. */
        boolean explainsByOverflow(double tscMillis) {
            return tscMillis > periodMillis / 2
                    && Math.abs(Math.IEEEremainder(tscMillis - millis, periodMillis))
                            < Math.min(TOLERANCE * tscMillis, periodMillis / 20);
        }
    }
}
