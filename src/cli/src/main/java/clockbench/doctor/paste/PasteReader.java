package clockbench.doctor.paste;

import clockbench.error.BadInputException;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.HostFiles;
import clockbench.host.HostReader;
import clockbench.host.KernelLog;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a machine's files of pasted text. Lines are known by their own form, since the commands may be missing. */
final class PasteReader {
    /** A line that states a fact, in the pattern's one group. */
    private record Statement(Fact fact, Pattern pattern) {
        Statement(Fact fact, String pattern) {
            this(fact, Pattern.compile(pattern));
        }
    }

    /** As uname, lscpu, hostnamectl, /proc and the log give them. */
    private static final List<Statement> STATEMENTS = List.of(
            new Statement(Fact.KERNEL, "Linux (?:\\S{1,80} )?([2-9]\\.\\d+\\.\\d[\\w.+~-]{0,60})"),
            new Statement(Fact.KERNEL, "^([2-7]\\.\\d+\\.\\d+[-+](?!SNAPSHOT)[\\w.+~-]{0,60})$"),
            new Statement(Fact.CPU, "^(?i:model name)\\s*:\\s*(\\S.{0,100})"),
            new Statement(Fact.CPUS, "^CPU\\(s\\):\\s*(\\d{1,5})$"),
            new Statement(Fact.ARCH, "^(?:Architecture:\\s*|Linux .{0,200} )(x86_64|aarch64)\\b"),
            new Statement(Fact.HYPERVISOR, "Hypervisor (?:vendor|detected):\\s*(KVM|Xen|VMware|Microsoft)"),
            new Statement(Fact.PLATFORM, "(?:/sys_vendor:|DMI: )(Amazon EC2|Xen)"),
            new Statement(Fact.PLATFORM, "(?:/product_version:|DMI: .{0,80}BIOS )[\\d.]{1,9}(amazon)"),
            new Statement(Fact.PLATFORM, "(?:innotek GmbH|^Hardware Model:|^Product Name:) (VirtualBox)"),
            new Statement(Fact.INSTANCE_TYPE, "DMI: Amazon EC2 ([\\w.-]{1,40})"),
            new Statement(
                    Fact.BOOT_ARGS, "(?:(?:]|[Kk]ernel:?) [Cc]ommand line:|^/proc/cmdline:|(?=BOOT_IMAGE=))(.*)"));

    private static final Pattern NEXT_BOOT = Pattern.compile("-- (?:Reboot|Boot \\w+) --");
    private static final Pattern SWITCH = Pattern.compile("Switch(?:ed|ing) to clocksource ([\\w-]+)");

    /** A line of the log from 100 seconds or more after the boot. */
    private static final Pattern LONG_AFTER_BOOT = Pattern.compile("\\[ *\\d{3,}\\.");

    /** gVisor makes up a log with this first line, and a kernel that was always built at this moment. */
    private static final Pattern GVISOR = Pattern.compile("Starting gVisor|#1 SMP Sun Jan 10 15:06:54 PST 2016");

    /** What cat, grep or ls prints, in any language, about a clocksource file that it cannot open. */
    private static final Pattern FAILED_READ =
            Pattern.compile("\\w+: .{0,30}/sys/devices/system/clocksource\\S{0,80}: (?!Is a directory)");

    private static final Pattern TSC_UNSTABLE = Pattern.compile("(?i)\\btsc\\b.{0,30}unstable|unstable tsc");

    /** A command that shows every line of the log with this word, where others show an excerpt. */
    private static final Pattern WHOLE_SEARCH = Pattern.compile(
            "(?:dmesg|journalctl)[^|]{0,40}\\|[^|]{0,20}grep (?!.*(?:-v|-m|\\| *(?:head|grep)))[^;&]{0,40}\\bclock(?:source)?\\b");

    private final String origin;
    private final PastedNames names;
    private final PastedReads reads = new PastedReads();
    private final PastedFlags flags = new PastedFlags();
    private final Map<Fact, String> stated = new EnumMap<>(Fact.class);
    private final List<String> log = new ArrayList<>();
    private int lines;
    private boolean cmdlineIsNext;
    private boolean logIsWhole;
    private boolean callsTscUnstable;
    private boolean namesAreUnreadable;

    PasteReader(String origin) {
        this.origin = origin;
        this.names = new PastedNames(origin, reads);
    }

    void read(String raw) {
        PastedLine line = PastedLine.of(++lines, raw);
        String text = line.text();
        if (text.isEmpty()) {
            return;
        }
        if (line.role() != PastedLine.Role.LOG) {
            names.read(line);
            flags.read(line);
            reads.read(line);
        } else {
            KernelLog.clockLines(text).lines().forEach(log::add);
        }
        if (line.role() == PastedLine.Role.COMMAND) {
            cmdlineIsNext = text.matches(".*\\bcat /proc/cmdline *([;&].*)?");
            logIsWhole |= WHOLE_SEARCH.matcher(text).find();
        } else {
            readOutput(text);
        }
    }

    private void readOutput(String text) {
        if (cmdlineIsNext && (text.contains("=") || Host.words(text).contains("ro"))) {
            stated.put(Fact.BOOT_ARGS, text);
        }
        cmdlineIsNext = false;
        callsTscUnstable |= TSC_UNSTABLE.matcher(text).find();
        namesAreUnreadable |= FAILED_READ.matcher(text).lookingAt();
        if (GVISOR.matcher(text).find()) {
            stated.put(Fact.CONTAINER, Paste.GVISOR);
            namesAreUnreadable = true;
        }
        if (NEXT_BOOT.matcher(text).matches()) {
            log.clear();
            callsTscUnstable = false;
        }
        for (Statement statement : STATEMENTS) {
            Matcher found = statement.pattern().matcher(text);
            if (found.find()) {
                stated.put(statement.fact(), found.group(1));
            }
        }
    }

    Paste paste() {
        Optional<String> current = names.current();
        Optional<String> logged = lastSwitch();
        requireOneMachine(current, logged);
        Optional<String> switched = logged.filter(name -> current.isEmpty()
                && (names.offered().isEmpty() || names.offered().contains(name)));
        Host host = host();
        List<String> recognised = new ArrayList<>();
        current.ifPresent(name -> recognised.add("the clocksource in use, " + name));
        switched.ifPresent(name -> recognised.add("the clocksource in use, " + name + ", by the log's last switch"));
        if (!names.offered().isEmpty()) {
            recognised.add("those on offer, " + host.get(Fact.OFFERED));
        }
        if (!log.isEmpty()) {
            recognised.add(log.size() + (log.size() == 1 ? " line" : " lines") + " of the kernel's log about clocks");
        }
        if (namesAreUnreadable && current.isEmpty()) {
            recognised.add("that the clocksource's name cannot be read there");
        }
        recognised.addAll(reads.recognised());
        host.facts().keySet().stream()
                .filter(fact -> fact != Fact.OFFERED && fact != Fact.KERNEL_LOG)
                .map(fact -> fact.title().startsWith("CPU")
                        ? fact.title()
                        : fact.title().toLowerCase(Locale.ROOT))
                .reduce((first, next) -> first + ", " + next)
                .ifPresent(titles -> recognised.add("the machine's " + titles));
        if (recognised.isEmpty()) {
            throw new BadInputException(origin + " contains nothing about a machine's clock that the doctor recognises;"
                    + " paste the output of: " + Clocksources.COMMAND);
        }
        return new Paste(
                host,
                current.or(() -> switched).orElse(Clocksources.UNKNOWN),
                reads.probes(),
                callsTscUnstable,
                namesAreUnreadable,
                List.copyOf(recognised));
    }

    /** A lost tsc stays lost until the next boot, and a machine's reads are not both fast and slow. */
    private void requireOneMachine(Optional<String> current, Optional<String> logged) {
        boolean onTsc =
                current.or(() -> logged).filter(name -> name.startsWith("tsc")).isPresent();
        if (onTsc
                && logged.isPresent()
                && !logged.equals(current)
                && log.stream().anyMatch(PasteReader::losesTsc)) {
            throw names.twoMachines(
                    current.isPresent()
                            ? "it is on tsc, but its log leaves tsc for " + logged.get()
                            : "its log returns to tsc after losing it, unless the newest line comes first");
        }
        reads.contradiction().ifPresent(sign -> {
            throw names.twoMachines(sign);
        });
    }

    private static boolean losesTsc(String line) {
        return KernelLog.TSC_DEMOTED.isIn(line) || KernelLog.TSC_REJECTED.isIn(line);
    }

    /**
     * Returns the clocksource that the log switched to last. A healthy boot passes through hpet and its like, and an
     * excerpt may end there. So a switch to one of those counts only after tsc was lost, or long after the boot.
     */
    private Optional<String> lastSwitch() {
        Optional<String> last = Optional.empty();
        boolean tscWasLost = false;
        for (String line : log) {
            Matcher switched = SWITCH.matcher(line);
            if (losesTsc(line)) {
                tscWasLost = true;
                last = last.filter(name -> !name.startsWith("tsc"));
            } else if (switched.find()) {
                String name = switched.group(1);
                boolean bootMayGoOn = !logIsWhole
                        && !tscWasLost
                        && !LONG_AFTER_BOOT.matcher(line).lookingAt();
                boolean isStopgap = Clocksources.isLastResort(name) || name.equals("tsc-early");
                last = bootMayGoOn && isStopgap ? Optional.empty() : Optional.of(name);
            }
        }
        return last;
    }

    private Host host() {
        Map<String, String> files = new HashMap<>();
        files.put(Clocksources.AVAILABLE, String.join(" ", names.offered()));
        files.put(HostFiles.LOG, String.join("\n", log));
        files.put(HostFiles.CPUINFO, "flags: " + flags.flags());
        Map<Fact, String> facts = new EnumMap<>(stated);
        Optional.ofNullable(facts.remove(Fact.BOOT_ARGS))
                .ifPresent(arguments -> files.put(HostFiles.CMDLINE, HostFiles.clockArguments(arguments)));
        if (facts.remove(Fact.PLATFORM, Host.VIRTUALBOX)) {
            files.put(HostFiles.DMI + "product_name", Host.VIRTUALBOX);
        }
        facts.replace(Fact.PLATFORM, "amazon", Host.EC2);
        facts.replace(Fact.HYPERVISOR, "Microsoft", Host.HYPER_V);
        Host read = HostReader.read(new HostFiles(files));
        if (read.isBareMetal() && !flags.areWhole()) {
            read = read.with(Fact.HYPERVISOR, "");
        }
        if (read.has(Fact.KERNEL_LOG, KernelLog.QUIET) && !logIsWhole) {
            read = read.with(Fact.KERNEL_LOG, KernelLog.PARTIAL);
        }
        if (read.get(Fact.HYPERVISOR).equals(Host.VIRTUALBOX)) {
            facts.remove(Fact.HYPERVISOR);
        }
        read.facts().forEach(facts::putIfAbsent);
        return new Host(facts);
    }
}
