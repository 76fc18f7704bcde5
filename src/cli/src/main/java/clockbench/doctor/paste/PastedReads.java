package clockbench.doctor.paste;

import clockbench.clock.internal.ReadCost;
import clockbench.host.Host;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds in pasted text what strace and pg_test_timing saw of reads of the time. Only bad news becomes a probe's figure. */
final class PastedReads {
    /** What strace prints for a fine read. The CPU-time clocks enter the kernel on every machine. */
    private static final Pattern TRACED =
            Pattern.compile("(?:clock_gettime(?:64)?\\((?:CLOCK_(?:MONOTONIC|REALTIME)|0x1|0), +|gettimeofday\\( ?)"
                    + "(?:\\{[^}]{1,80}}[^=]{1,60}= 0|<unfinished)");

    /** strace's table does not say which clock was read, and a healthy JVM reads its threads' CPU time now and then. */
    private static final long MANY_OF_ANY_CLOCK = 10_000;

    private static final long MANY_OF_THE_WALL_CLOCK = 100;

    private static final List<String> USUAL_COLUMNS =
            List.of("time", "seconds", "usecs/call", "calls", "errors", "syscall");
    private static final Pattern TITLE =
            Pattern.compile("time|seconds|usecs/call|calls|errors|syscall|function|shortest|longest");
    private static final Pattern ROW =
            Pattern.compile("(?:[\\d.,]+ ){0,9}(clock_gettime(?:64)?|gettimeofday)(?: [\\d.,]+){0,9}");

    private static final Pattern LOOP_TIME = Pattern.compile("overhead\\W{1,4}(\\d{1,9}(?:[.,]\\d{1,2})?) ?ns");

    /** Its translations keep only the form of that line. */
    private static final Pattern TRANSLATED = Pattern.compile(": ?(\\d{1,9}[.,]\\d\\d) ?[^\\s\\d]{2,3}$");

    private List<String> columns = USUAL_COLUMNS;
    private boolean sawTable;
    private boolean inPgTestTiming;
    private boolean ofCpuCounter;
    private boolean outdated;

    private boolean traced;
    private long anyClockCalls;
    private long wallClockCalls;
    private double loopNanos;
    private boolean timedFast;
    private boolean wentBack;

    void read(PastedLine line) {
        String text =
                String.join(" ", Host.words(line.text().toLowerCase(Locale.ROOT).replaceAll("[|%]", " ")));
        if (line.role() == PastedLine.Role.COMMAND) {
            inPgTestTiming = text.contains("pg_test_timing");
            ofCpuCounter = false;
            return;
        }
        if (TRACED.matcher(line.text()).find()) {
            forgetIfOutdated();
            traced = true;
        }
        readTable(text);
        readTiming(text);
    }

    /** ltrace prints the same table, of calls that need not enter the kernel, and heads its last column "function". */
    private void readTable(String text) {
        List<String> cells = Host.words(text);
        List<String> titles = cells.stream().takeWhile(TITLE.asMatchPredicate()).toList();
        if (titles.size() > 1 && titles.contains("calls")) {
            columns = titles;
            sawTable |= titles.contains("syscall");
        }
        Matcher row = ROW.matcher(text);
        if (!row.matches() || !columns.contains("syscall")) {
            return;
        }
        List<String> filled = columns.stream()
                .filter(title -> cells.size() == columns.size() || !title.equals("errors"))
                .toList();
        // perf trace goes on with columns that are not known here.
        boolean nameThenCalls = filled.indexOf("calls") == 1 && cells.indexOf(row.group(1)) == 0 && cells.size() > 1;
        if ((filled.size() == cells.size() || nameThenCalls)
                && cells.get(filled.indexOf("calls")).matches("\\d{1,15}")) {
            forgetIfOutdated();
            long calls = Long.parseLong(cells.get(filled.indexOf("calls")));
            if (row.group(1).equals("gettimeofday")) {
                wallClockCalls = Math.max(wallClockCalls, calls);
            } else {
                anyClockCalls = Math.max(anyClockCalls, calls);
            }
        }
    }

    /** From PostgreSQL 19, it goes on to time the CPU's counter, which is no read of the kernel's clock. */
    private void readTiming(String text) {
        if (text.contains("clock source: ")) {
            ofCpuCounter = text.contains("rdtsc");
        }
        if (ofCpuCounter) {
            return;
        }
        Matcher loop = (inPgTestTiming && !text.contains("loop time") ? TRANSLATED : LOOP_TIME).matcher(text);
        if ((inPgTestTiming || text.contains("loop time")) && loop.find()) {
            forgetIfOutdated();
            double nanos = Double.parseDouble(loop.group(1).replace(',', '.'));
            loopNanos = Math.max(loopNanos, nanos);
            timedFast |= nanos < ReadCost.SURELY_FAST_NANOS;
        }
        if (text.matches("(pg_test_timing: error: )?detected clock going backwards in time.*|time warp: -\\d+ .s")) {
            forgetIfOutdated();
            wentBack = true;
        }
    }

    /** Somebody wrote to the clocksource's file, so the next measurement replaces those so far. */
    void expectChange() {
        outdated = true;
    }

    void forgetIfOutdated() {
        if (outdated) {
            traced = false;
            anyClockCalls = 0;
            wallClockCalls = 0;
            loopNanos = 0;
            timedFast = false;
            wentBack = false;
            outdated = false;
        }
    }

    private boolean countsMany() {
        return anyClockCalls >= MANY_OF_ANY_CLOCK || wallClockCalls >= MANY_OF_THE_WALL_CLOCK;
    }

    /** Says how the measurements disagree, where they do. */
    Optional<String> contradiction() {
        if (timedFast && loopNanos >= ReadCost.SLOW_NANOS) {
            return Optional.of("pg_test_timing finds reads fast once, and slow once");
        }
        return timedFast && (traced || countsMany())
                ? Optional.of("pg_test_timing finds reads fast, but strace sees them enter the kernel"
                        + (traced ? "" : ", unless those are of CPU time, which clockbench doctor there would settle"))
                : Optional.empty();
    }

    Probes probes() {
        return new Probes(
                traced || countsMany() ? Map.of(Probe.READ_PATH, Probes.SYSCALL) : Map.of(),
                wentBack
                        ? Map.of(Probe.BACKWARD_STEPS, 1.0)
                        : loopNanos >= ReadCost.SLOW_NANOS ? Map.of(Probe.FINE_NS, loopNanos) : Map.of(),
                Map.of());
    }

    /** Returns what was found, in words. */
    List<String> recognised() {
        List<String> found = new ArrayList<>();
        if (traced) {
            found.add("reads of the time that strace saw enter the kernel");
        }
        if (anyClockCalls + wallClockCalls > 0) {
            String doubt = wallClockCalls >= MANY_OF_THE_WALL_CLOCK
                    ? ""
                    : " (reads of a thread's CPU time do so on any machine, and look the same there)";
            found.add(String.format(Locale.ROOT, "strace's table, in which %,d reads", anyClockCalls + wallClockCalls)
                    + " entered the kernel" + (countsMany() ? "" : ", too few to judge by") + doubt);
        } else if (sawTable) {
            found.add("strace's table, in which no read of the time entered the kernel");
        }
        if (loopNanos > 0) {
            found.add("pg_test_timing's " + Figures.of(loopNanos) + " ns a read"
                    + (loopNanos < ReadCost.SURELY_FAST_NANOS ? ", which is fast" : ""));
        }
        if (wentBack) {
            found.add("pg_test_timing's report that time went back");
        }
        return found;
    }
}
