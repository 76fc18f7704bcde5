package clockbench.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the kernel's log says about its clocks, in every wording that the watchdog has had. */
public enum KernelLog {
    /** The watchdog took the TSC away while the machine ran. */
    TSC_DEMOTED("clocksource '?tsc(-early)?'? (as )?unstable|read-back delay.*marking unstable"
            + "|marking tsc unstable due to clocksource watchdog"),
    /** The watchdog took some other clocksource away. */
    SOURCE_DEMOTED("clocksource '?(?!tsc(-early)?[' ])[\\w-]+'? (as )?unstable"),
    /** The kernel declined the TSC for another reason, usually at boot. */
    TSC_REJECTED("marking tsc unstable due to (?!clocksource watchdog|running on hyper-v)"),
    /** A reason for rejecting it: the CPUs' counters disagreed. */
    TSC_UNSYNCHRONIZED("check_tsc_sync_source failed|tsc warp between cpus|unstable due to tscs unsynchronized"),
    /** Routine: this hypervisor supplies a clocksource of its own. */
    HYPERV_CLOCK("marking tsc unstable due to running on hyper-v"),
    /** An arm64 timer fault whose workaround closes the vDSO's fast path. Erratum 1418040 hits only 32-bit code. */
    TIMER_ERRATUM("arch_timer.*workaround for (?!.*1418040)|trapping cntvct");

    /** The log was read back to boot, and holds none of the above. */
    public static final String QUIET = "quiet";

    /** What is left of the log holds none of the above, but its start was overwritten. */
    public static final String PARTIAL = "partial";

    /** A line that only a boot writes, or any from the first ten seconds. A switch is logged at any time, so is no sign. */
    private static final Pattern BOOT_LINE = Pattern.compile(
            "jiffies: mask|tsc: Detected|Fast TSC calibration|timer(\\(s\\))? running at|^(<\\d+>)?\\[ *\\d\\.\\d+]",
            Pattern.MULTILINE);

    private static final Pattern CLOCK_LINE =
            Pattern.compile("clocksource|\\btsc\\b|timekeeping|arch_timer|cntvct", Pattern.CASE_INSENSITIVE);

    private final Pattern wording;

    KernelLog(String wording) {
        this.wording = Pattern.compile(wording, Pattern.CASE_INSENSITIVE);
    }

    public boolean seenOn(Host host) {
        return host.has(Fact.KERNEL_LOG, word());
    }

    private String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The command line and audit records can mention a clocksource beside things that must stay private. */
    static String clockLines(String log) {
        return log.lines()
                .filter(line -> CLOCK_LINE.matcher(line).find())
                .filter(line -> !line.matches("(?i).*(command ?line|audit|BOOT_IMAGE|root=|clocksource=).*"))
                .map(line -> line + "\n")
                .collect(Collectors.joining());
    }

    /** Every boot logs clock lines, so a log without any was overwritten, and proves nothing. */
    static String summarise(String clockLines) {
        String events = Stream.of(values())
                .filter(event -> event.wording.matcher(clockLines).find())
                .map(KernelLog::word)
                .collect(Collectors.joining(" "));
        if (clockLines.isBlank() || !events.isEmpty()) {
            return events;
        }
        return BOOT_LINE.matcher(clockLines).find() ? QUIET : PARTIAL;
    }

    /** Returns the running kernel's log, or nothing where this user may not read it. */
    static Optional<String> readLive() {
        try {
            Process dmesg = new ProcessBuilder("dmesg")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (InputStream log = dmesg.getInputStream()) {
                return Optional.of(new String(log.readAllBytes(), UTF_8)).filter(text -> !text.isEmpty());
            }
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
