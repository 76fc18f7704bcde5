package clockbench.gate;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.host.Boot;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.jvm.Jvm;
import clockbench.measure.Request;
import clockbench.measure.suite.Suite;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.result.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReuseTest {
    private static final Suite NANO_TIME = Suite.of(List.of(new Task("nanoTime", 1)));
    private static final Optional<Boot> BOOT = Optional.of(new Boot("this", 1000));

    private final List<String> said = new ArrayList<>();

    @TempDir
    Path folder;

    private Request request(Suite suite, Jvm jvm) {
        return new Request(folder.toString(), Fixtures.INVARIANT_GUEST, suite, List.of(jvm), 2);
    }

    private String digest(Request request) {
        return Circumstances.of(List.of(request), BOOT).digest();
    }

    private Reuse reuse(Request request, long uptimeSeconds) {
        return new Reuse(
                List.of(request),
                new GateFolder(folder),
                Optional.of(Reuse.age("1h 30m")),
                Optional.of(new Boot("this", uptimeSeconds)),
                said::add);
    }

    private static void keep(Reuse reuse, String clocksource) {
        reuse.keep(List.of(
                Fixtures.run("m", Fixtures.INVARIANT_GUEST, Fixtures.clocksource(clocksource, 25, Double.NaN))));
    }

    @Test
    @Tag("process")
    void anotherBootMachineOptionCpuSetOrPreloadedLibraryIsSeen() throws IOException {
        Path before = Files.writeString(folder.resolve("before"), "");
        Path java = Files.writeString(
                folder.resolve("java"),
                "#!/bin/sh\nexec env $(cat '" + before + "') '" + Jvm.current().executable() + "' \"$@\"\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Jvm jvm = Jvm.at(java.toString(), List.of());
        Request request = request(NANO_TIME, jvm);
        List<String> digests = new ArrayList<>(List.of(digest(request)));
        assertThat(digest(request)).isEqualTo(digests.get(0));

        digests.add(Circumstances.of(List.of(request), Optional.of(new Boot("another", 1000)))
                .digest());
        digests.add(digest(request(NANO_TIME, jvm.with(List.of("-Xss2m")))));
        digests.add(digest(
                new Request(request.label(), request.machine().with(Fact.CPUS, "4"), NANO_TIME, List.of(jvm), 2)));
        Files.writeString(before, "LD_PRELOAD=" + System.getProperty("java.home") + "/lib/libjsig.so");
        digests.add(digest(request));
        Files.writeString(before, "LD_LIBRARY_PATH=" + folder);
        Files.writeString(folder.resolve("libcodec.so"), "what a benchmark loads");
        digests.add(digest(request));
        Files.writeString(folder.resolve("libcodec.so"), "the same, built again");
        digests.add(digest(request));
        if (Runtime.getRuntime().availableProcessors() > 1) {
            Files.writeString(before, "taskset 1");
            digests.add(digest(request));
        }
        assertThat(digests).doesNotHaveDuplicates().doesNotContain("");
    }

    @Test
    @Tag("process")
    void aChangeAnywhereOnAJarsClassPathIsSeenThoughSizeAndDateStay() throws IOException {
        Path own = jar("own.jar", "lib-1.0.jar later.jar");
        jar("lib-1.0.jar", "deep.jar own.jar");
        FileTime date = Files.getLastModifiedTime(jar("deep.jar", "one.jar"));
        Request request = request(new Suite(Optional.of(own), NANO_TIME.workloads(), true, true), Jvm.current());
        String first = digest(request);
        assertThat(digest(request)).isEqualTo(first);

        Files.setLastModifiedTime(jar("deep.jar", "one.jar"), date);
        String second = digest(request);
        jar("later.jar", "");
        assertThat(List.of(first, second, digest(request)))
                .doesNotHaveDuplicates()
                .doesNotContain("");

        jar("later.jar", "./");
        assertThat(Circumstances.of(List.of(request), BOOT).doubt()).contains("a folder");
        jar("later.jar", "a%20b.jar");
        assertThat(digest(request)).isEmpty();
    }

    private Path jar(String name, String classPath) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
        new JarOutputStream(Files.newOutputStream(folder.resolve(name)), manifest).close();
        return folder.resolve(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:VMOptionsFile=hunter2", "@hunter2", "-javaagent:a.jar=hunter2", "-Ddb.pw=hunter2"})
    void anOptionThatMayNameAFileOrHoldASecretIsNeitherTrustedNorDigested(String option) throws IOException {
        Reuse reuse = reuse(request(NANO_TIME, Jvm.current().with(List.of(option))), 1000);
        keep(reuse, Clocksources.current());

        assertThat(reuse.find(runs -> true)).isEmpty();
        assertThat(said)
                .singleElement()
                .asString()
                .contains("in spite of --max-age")
                .doesNotContain("hunter2");
        assertThat(new GateFolder(folder).last()).content().startsWith("circumstances= ");
    }

    @Test
    @Tag("process")
    void onlyAFreshMeasurementOfTheseRowsOnThisClocksourceIsProbedAgain() {
        Request request = request(NANO_TIME, Jvm.current());
        Reuse first = reuse(request, 1000);
        keep(first, "another-clocksource");
        assertThat(first.find(runs -> true)).isEmpty();
        keep(first, Clocksources.current());
        assertThat(reuse(request, 1000 + 5400).find(runs -> true)).isEmpty();
        assertThat(reuse(request(Suite.of(List.of(new Task("coarseJni", 1))), Jvm.current()), 1000)
                        .find(runs -> true))
                .isEmpty();
        assertThat(said).isEmpty();

        // The fixture's probes have no cost, so the real ones cannot agree.
        assertThat(reuse(request, 1000 + 5399).find(runs -> true)).isEmpty();
        assertThat(said).singleElement().asString().contains("the clock no longer behaves as it did");
    }

    @Test
    void probesAgreeOnlyOnTheSamePathAtNearlyTheSameCostWithNoNewStepBack() {
        Probes then = probes("vdso", 25, 0);

        assertThat(List.of(then, probes("vdso", 39, 0), probes("vdso", 20, 0))).allMatch(now -> Reuse.agree(then, now));
        assertThat(Reuse.agree(probes("syscall", 600, 0), probes("syscall", 740, 0)))
                .isTrue();
        assertThat(List.of(probes("syscall", 25, 0), probes("vdso", 41, 0), probes("vdso", 25, 1), Probes.NONE))
                .noneMatch(now -> Reuse.agree(then, now));
        assertThat(Reuse.agree(probes("vdso", 90, 0), then)).isFalse();
    }

    private static Probes probes(String path, double nanos, double backwardSteps) {
        return new Probes(
                Map.of(Probe.READ_PATH, path),
                Map.of(Probe.FINE_NS, nanos, Probe.BACKWARD_STEPS, backwardSteps),
                Map.of());
    }
}
