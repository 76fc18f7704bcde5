package clockbench.host;

import clockbench.io.Child;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the kernel's log says about its clocks, in every wording that the watchdog has had. */
public enum KernelLog {
    /** The watchdog took the TSC away while the machine ran. */
    TSC_DEMOTED("clocksource '?tsc(-early)?'? (as )?unstable|read-back delay.*marking (tsc(-early)? )?unstable"
            + "|on cpu\\d+: [\\w-]+ read-back delay|marking tsc unstable due to clocksource watchdog"),
    /** The watchdog took some other clocksource away. */
    SOURCE_DEMOTED("clocksource '?(?!tsc(-early)?[' ])[\\w-]+'? (as )?unstable"),
    /** The kernel declined the TSC for another reason, usually at boot. */
    TSC_REJECTED("marking tsc unstable due to (?!clocksource watchdog|running on hyper-v)"),
    /** A reason for rejecting it: the CPUs' counters disagreed. */
    TSC_UNSYNCHRONIZED("check_tsc_sync_source failed|tsc warp between cpus|unstable due to tscs unsynchronized"),
    /** Routine: this hypervisor supplies a clocksource of its own. */
    HYPERV_CLOCK("marking tsc unstable due to running on hyper-v"),
    /** An arm64 timer fault whose workaround closes the vDSO's fast path. Erratum 1418040 hits only 32-bit code. */
    TIMER_ERRATUM("arch_timer.*workaround for (?!.*1418040)|trapping cntvct"),
    /** A circumstance of a demotion: it came in the first half minute. */
    DEMOTED_AT_BOOT(
            "clocksource '?tsc-early'? (as )?unstable|\\[ *[12]?\\d\\.\\d+].{0,80}(clocksource '?tsc'? (as )?|marking tsc )unstable"),
    /** A circumstance of a demotion: the kernel had trouble measuring the TSC's frequency. Many healthy boots do. */
    CALIBRATION_FAILED("tsc calibration failed|unable to calibrate|calibration deviates");

    /** The log was read back to boot, and holds none of the above. */
    public static final String QUIET = "quiet";

    /** What is left of the log holds none of the above, but its start was overwritten. */
    public static final String PARTIAL = "partial";

    /** A line that only a boot writes, or any from the first ten seconds. A switch is logged at any time, so is no sign. */
    private static final Pattern BOOT_LINE = Pattern.compile(
            "jiffies: mask|tsc: Detected|Fast TSC calibration|timer(\\(s\\))? running at|^(<\\d+>)?\\[ *\\d\\.\\d+]",
            Pattern.MULTILINE);

    /**
     * A message that begins as the kernel's timekeeping code begins its own, straight after a stamp. It ends before any
     * setting, since the log also holds command lines, audit records and whatever a program wrote to it.
     */
    private static final Pattern CLOCK_MESSAGE =
            Pattern.compile("(?i)(?:^|[\\]>]|Z]:|\\bkernel(?:\\[0])?:|\\d[+-]\\d\\d:?\\d\\d|^kern *:\\w+ *:)\\s*"
                    + "((?:(?:clocksource|(?:x86/)?tsc|arch_timer|hpet\\d): |clocksource [\\w-]+(?:: mask| unstable)|timekeeping watchdog"
                    + "|marking (?:tsc|clocksource) |switch(?:ed|ing) to clocksource |'[\\w-]+' (?:wd|cs)_n|measured \\d+ cycles tsc"
                    + "|(?:fast|refined) tsc |detected [\\d.]+ mhz proc|(?:cpu\\d+|cpu features): .{0,40}(?:cntvct|arch_timer))"
                    + "[^=]*+)");

    private static final Pattern UPTIME = Pattern.compile("\\[ *\\d{1,10}\\.\\d{1,9}]");

    private static final Pattern DETECTED = Pattern.compile("(?i)detected (\\d{2,5})\\.\\d+ MHz processor");
    private static final String DETECTED_MHZ = "detected-mhz=";

    private static final long DMESG_SECONDS = 10;

    private final Pattern wording;

    KernelLog(String wording) {
        this.wording = Pattern.compile(wording, Pattern.CASE_INSENSITIVE);
    }

    public boolean seenOn(Host host) {
        return host.has(Fact.KERNEL_LOG, word());
    }

    /** Returns the frequency that the kernel found at a boot which ended in a demotion, or NaN. */
    public static double detectedMegahertz(Host host) {
        return figure(host, DETECTED_MHZ);
    }

    /** Returns NaN where the summary of the log has no such figure. */
    static double figure(Host host, String key) {
        return host.words(Fact.KERNEL_LOG).stream()
                .filter(word -> word.matches(key + "-?\\d{1,20}(\\.\\d)?"))
                .mapToDouble(word -> Double.parseDouble(word.substring(key.length())))
                .findFirst()
                .orElse(Double.NaN);
    }

    public boolean isIn(String lines) {
        return wording.matcher(lines).find();
    }

    private boolean isCircumstance() {
        return this == DEMOTED_AT_BOOT || this == CALIBRATION_FAILED;
    }

    private String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Keeps the kernel's own words on its clocks, each with the seconds since boot where the line gives them. */
    public static String clockLines(String log) {
        StringBuilder kept = new StringBuilder();
        log.lines().forEach(line -> {
            Matcher message = CLOCK_MESSAGE.matcher(line);
            if (message.find()) {
                Matcher uptime = UPTIME.matcher(line).region(0, message.start(1));
                kept.append(uptime.find() ? uptime.group() + " " : "")
                        .append(message.group(1).strip())
                        .append('\n');
            }
        });
        return kept.toString();
    }

    /** Every boot logs clock lines, so a log without any was overwritten, and proves nothing. */
    static String summarise(String clockLines) {
        boolean demoted = TSC_DEMOTED.isIn(clockLines);
        List<KernelLog> seen = Stream.of(values())
                .filter(event -> (demoted || !event.isCircumstance()) && event.isIn(clockLines))
                .toList();
        Stream<String> frequency = seen.contains(DEMOTED_AT_BOOT)
                ? DETECTED.matcher(clockLines).results().limit(1).map(found -> DETECTED_MHZ + found.group(1))
                : Stream.empty();
        Stream<String> explanation = demoted ? Demotion.in(clockLines).words() : Stream.empty();
        String events = Stream.of(seen.stream().map(KernelLog::word), frequency, explanation)
                .flatMap(words -> words)
                .collect(Collectors.joining(" "));
        if (clockLines.isBlank() || !events.isEmpty()) {
            return events;
        }
        return BOOT_LINE.matcher(clockLines).find() ? QUIET : PARTIAL;
    }

    /** Returns the running kernel's log, or nothing where this user may not read it. */
    static Optional<String> readLive() {
        return outputOf(List.of("dmesg"), Duration.ofSeconds(DMESG_SECONDS));
    }

    /** A log that is still coming at the limit counts as unreadable, since its end may hold a demotion. */
    static Optional<String> outputOf(List<String> command, Duration limit) {
        try {
            Child.Ended ended =
                    Child.run(new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD), limit);
            return Optional.of(ended.output()).filter(text -> !text.isEmpty());
        } catch (IOException | TimeoutException e) {
            return Optional.empty();
        }
    }
}
