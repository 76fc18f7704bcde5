package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.gate.GateFolder;
import clockbench.gate.KeptMeasurement;
import clockbench.host.Boot;
import clockbench.host.Clocksources;
import clockbench.io.TextFile;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Task;
import clockbench.result.store.SummaryReader;
import clockbench.result.store.SummaryWriter;
import java.io.File;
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
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps a gate's measurement, and finds it again for {@code --max-age}. With that option a copy also goes in the temporary
 * folder, where it outlives {@code mvn clean} and serves the user's other builds.
 */
record Reuse(Request request, GateFolder folder, Optional<Duration> maxAge, Optional<Boot> boot) {
    private static final Pattern AGE = Pattern.compile(
            "(?i)(?:(\\d{1,5}) ?d(?:ays?)? ?)?(?:(\\d{1,6}) ?h(?:ours?)? ?)?(?:(\\d{1,7}) ?m(?:in(?:ute)?s?)? ?)?(?:(\\d{1,9}) ?s(?:ec(?:ond)?s?)?)?");

    static Duration age(String typed) {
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

    /** Returns the newest measurement that is fresh enough, was made as this one would be, and has all its rows. */
    Optional<KeptMeasurement> find(Predicate<List<Run>> suffices) {
        if (maxAge.isEmpty() || boot.isEmpty()) {
            return Optional.empty();
        }
        String now = circumstances();
        return Stream.concat(Stream.of(folder.last()), shared().stream())
                .flatMap(file -> KeptMeasurement.read(file).stream())
                .filter(kept -> kept.circumstances().equals(now)
                        && secondsOld(kept) < maxAge.get().toSeconds())
                .max(Comparator.comparingLong(KeptMeasurement::uptimeSeconds))
                .filter(kept -> {
                    List<Run> runs = runsOf(kept);
                    return runs.stream().allMatch(this::covers) && suffices.test(runs);
                });
    }

    static List<Run> runsOf(KeptMeasurement kept) {
        return SummaryReader.read("the last measurement", kept.summary());
    }

    long secondsOld(KeptMeasurement kept) {
        return Boot.read().orElseThrow().uptimeSeconds() - kept.uptimeSeconds();
    }

    private boolean covers(Run run) {
        Function<Task, Optional<Row>> rows = run.active().rowFinder();
        return run.complete()
                && run.active().name().equals(Clocksources.current())
                && request.suite().tasks().stream()
                        .allMatch(task -> rows.apply(task).isPresent())
                && run.active().rows().stream().anyMatch(row -> row.forks().orElse(0) >= request.rounds());
    }

    void keep(List<Run> runs) {
        KeptMeasurement kept = new KeptMeasurement(
                circumstances(), boot.map(Boot::uptimeSeconds).orElse(0L), SummaryWriter.write(runs));
        folder.save(kept);
        shared().ifPresent(kept::write);
    }

    /** Whatever could change a cost: the boot, the machine, the JVMs with their options, and the code that is measured. */
    private String circumstances() {
        Stream<Path> code = Stream.of(
                        request.suite().jar().stream(),
                        request.jvms().stream().map(jvm -> Path.of(jvm.executable())),
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                                .map(Path::of))
                .flatMap(Function.identity());
        return boot.map(now -> TextFile.digest(List.of(
                                now.id(),
                                request.label(),
                                request.machine(),
                                request.jvms(),
                                code.map(file -> file.toAbsolutePath() + " "
                                                + file.toFile().length() + " "
                                                + file.toFile().lastModified())
                                        .toList())
                        .toString()))
                .orElse("");
    }

    /** Anybody can write in the temporary folder, and so plant a pass. A folder there is used only if it is this user's alone. */
    private Optional<Path> shared() {
        if (maxAge.isEmpty() || boot.isEmpty()) {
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
                    ? Optional.of(own.resolve(TextFile.digest(List.of(
                                    request.label(),
                                    request.jvms(),
                                    request.suite().tasks())
                            .toString())))
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
