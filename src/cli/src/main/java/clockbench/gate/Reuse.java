package clockbench.gate;

import clockbench.error.BadInputException;
import clockbench.host.Boot;
import clockbench.host.Clocksources;
import clockbench.host.HostFiles;
import clockbench.io.TextFile;
import clockbench.judge.Tolerance;
import clockbench.jvm.Jvm;
import clockbench.measure.Request;
import clockbench.measure.forks.Prober;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.result.Run;
import clockbench.result.store.SummaryReader;
import clockbench.result.store.SummaryWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps a gate's measurement, and finds it again for {@code --max-age}. With that option a copy also goes in the temporary
 * folder, where it outlives {@code mvn clean} and serves the user's other builds.
 */
public final class Reuse {
    private static final Pattern AGE = Pattern.compile(
            "(?i)(?:(\\d{1,5}) ?d(?:ays?)? ?)?(?:(\\d{1,6}) ?h(?:ours?)? ?)?(?:(\\d{1,7}) ?m(?:in(?:ute)?s?)? ?)?(?:(\\d{1,9}) ?s(?:ec(?:ond)?s?)?)?");

    private final List<Request> requests;
    private final GateFolder folder;
    private final Optional<Duration> maxAge;
    private final long uptimeSeconds;
    private final Circumstances now;
    private final Consumer<String> say;

    /** The circumstances are taken before any measuring, so that a change during it is seen next time. */
    Reuse(
            List<Request> requests,
            GateFolder folder,
            Optional<Duration> maxAge,
            Optional<Boot> boot,
            Consumer<String> say) {
        this.requests = requests;
        this.folder = folder;
        this.maxAge = maxAge;
        this.uptimeSeconds = boot.map(Boot::uptimeSeconds).orElse(0L);
        this.now = Circumstances.of(requests, boot);
        this.say = say;
    }

    public static Duration age(String typed) {
        Matcher parts = AGE.matcher(typed.strip());
        if (typed.isBlank() || !parts.matches()) {
            throw new BadInputException(
                    "--max-age takes a time with its unit, such as 30m, 1h or 2d, not '" + typed + "'");
        }
        IntFunction<Long> part = group -> Long.parseLong(Objects.requireNonNullElse(parts.group(group), "0"));
        return Duration.ofDays(part.apply(1))
                .plusHours(part.apply(2))
                .plusMinutes(part.apply(3))
                .plusSeconds(part.apply(4));
    }

    /** Returns the newest measurement that is fresh, was made as this one would be, has all its rows, and is still true. */
    Optional<List<Run>> find(Predicate<List<Run>> suffices) {
        if (maxAge.isEmpty()) {
            return Optional.empty();
        }
        if (now.digest().isEmpty()) {
            say.accept("Measuring, in spite of --max-age: " + now.doubt() + ".");
            return Optional.empty();
        }
        return Stream.concat(Stream.of(folder.last()), shared().stream())
                .flatMap(file -> KeptMeasurement.read(file).stream())
                .filter(kept -> kept.circumstances().equals(now.digest())
                        && uptimeSeconds - kept.uptimeSeconds() < maxAge.get().toSeconds())
                .max(Comparator.comparingLong(KeptMeasurement::uptimeSeconds))
                .flatMap(kept -> reuse(kept, suffices));
    }

    private Optional<List<Run>> reuse(KeptMeasurement kept, Predicate<List<Run>> suffices) {
        List<Run> runs = SummaryReader.read("the last measurement", kept.summary());
        List<Request> ofEachRun = requests.stream()
                .flatMap(request -> request.jvms().stream().map(jvm -> request))
                .toList();
        if (runs.size() != ofEachRun.size()
                || !IntStream.range(0, runs.size()).allMatch(i -> covers(runs.get(i), ofEachRun.get(i)))
                || !suffices.test(runs)) {
            return Optional.empty();
        }
        List<Jvm> jvms = requests.get(0).jvms();
        for (int i = 0; i < jvms.size(); i++) {
            if (!agree(runs.get(i).active().probes(), Prober.run(jvms.get(i), HostFiles.live(), List.of()))) {
                say.accept("Measuring, in spite of --max-age: the clock no longer behaves as it did.");
                return Optional.empty();
            }
        }
        say.accept("Reusing the measurement of " + (uptimeSeconds - kept.uptimeSeconds())
                + " s ago: the clock, the machine and the JVM are as they were.");
        folder.save(kept);
        return Optional.of(runs);
    }

    /** A cost agrees if a check would let the difference by, in either direction. One that is missing does not. */
    static boolean agree(Probes then, Probes now) {
        double cheaper = Math.min(then.number(Probe.FINE_NS), now.number(Probe.FINE_NS));
        return then.word(Probe.READ_PATH).equals(now.word(Probe.READ_PATH))
                && then.word(Probe.COARSE_PATH).equals(now.word(Probe.COARSE_PATH))
                && (then.number(Probe.BACKWARD_STEPS) > 0 || now.number(Probe.BACKWARD_STEPS) == 0)
                && Math.abs(then.number(Probe.FINE_NS) - now.number(Probe.FINE_NS))
                        <= Math.max(Tolerance.CHECK.floorNanos(), Tolerance.CHECK.margin() * cheaper);
    }

    private static boolean covers(Run run, Request request) {
        return run.complete()
                && run.active().name().equals(Clocksources.current())
                && request.suite().tasks().stream()
                        .allMatch(task -> run.active()
                                .row(task.benchmark(), task.threads())
                                .isPresent())
                && run.active().rows().stream().anyMatch(row -> row.forks().orElse(0) >= request.rounds());
    }

    void keep(List<Run> runs) {
        KeptMeasurement kept = new KeptMeasurement(now.digest(), uptimeSeconds, SummaryWriter.write(runs));
        folder.save(kept);
        shared().ifPresent(kept::write);
    }

    /** Anybody can write in the temporary folder, and so plant a pass. A folder there is used only if it is this user's alone. */
    private Optional<Path> shared() {
        if (maxAge.isEmpty() || now.digest().isEmpty()) {
            return Optional.empty();
        }
        try {
            Object user = Files.getAttribute(Path.of("/proc/self"), "unix:uid");
            Path own = Path.of(System.getProperty("java.io.tmpdir"), "clockbench-gate-" + user);
            var userOnly = PosixFilePermissions.fromString("rwx------");
            Files.createDirectories(own, PosixFilePermissions.asFileAttribute(userOnly));
            return Files.getAttribute(own, "unix:uid", LinkOption.NOFOLLOW_LINKS)
                                    .equals(user)
                            && Files.getPosixFilePermissions(own, LinkOption.NOFOLLOW_LINKS)
                                    .equals(userOnly)
                    ? Optional.of(own.resolve(TextFile.digest(requests.stream()
                            .map(request -> List.of(
                                    request.label(),
                                    request.jvms().stream().map(Jvm::executable).toList(),
                                    Circumstances.optionsOf(request),
                                    request.suite().tasks()))
                            .toList()
                            .toString())))
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
