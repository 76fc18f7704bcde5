package clockbench.impact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import clockbench.Fixtures;
import clockbench.Golden;
import clockbench.error.BadInputException;
import clockbench.impact.formats.ProfileFile;
import clockbench.impact.share.ProfileSummary;
import clockbench.impact.share.Share;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Constructed profiles in the forms of real tools. Their answers are model-labelled. */
class KnownAnswersTest extends Profiles {
    private static final String HEALTHY =
            "java/lang/Thread.run;shop/Cart.stamp;os::javaTimeNanos;clock_gettime;[vdso] 30" + WORK + 9970;

    @ParameterizedTest
    @CsvSource(textBlock = """
            perf-unresolved-vdso.collapsed,    matters,     0.5,    0,     0,
            library-prefixes.collapsed,        matters,     0.5,    0,     ,
            kernel-readers.collapsed,          matters,     0.2,    0,     0.2,
            jdk-perf-map.collapsed,            matters,     0.4,    0,     0,
            no-kernel-frames.collapsed,        matters,     0.8,    0,     ,
            kernel-reads-under-java.collapsed, matters,     0.4,    0,     0.35,   hpet
            perf-top.txt,                      matters,     0.44,   0.449, 0.415,  acpi_pm
            line-numbers.collapsed,            matters,     0.3,    0,     ,
            unknown-leaves.collapsed,          cannot-tell, 0,      0.3,   0,
            flat-list-of-system-calls.txt,     cannot-tell, 0.0109, 0.12,  0.0109,
            idle-task.collapsed,               matters,     0.6,    0,     0.6,    xen
            vsyscall.collapsed,                matters,     0.2,    0,     0.2,
            async-profiler-flat.txt,           matters,     0.4,    0,     0.35,   hpet
            perf-script.txt,                   matters,     0.25,   0,     0.25,   hpet
            latency-column.txt,                matters,     0.4,    0,     0.4,    hpet
            two-kinds-of-core-script.txt.gz,   matters,     0.3,    0,     0.3,    hpet
            children-column.txt,               matters,     0.294,  0.610, 0.142,  kvm-clock
            page-faults.txt,                   cannot-tell, 0,      0,     ,
            fifty-samples.txt,                 matters,     0.14,   0,     ,
            """)
    void eachGivesItsAnswer(
            String name, String verdict, double clock, double couldBe, Double kernel, String clocksource)
            throws IOException {
        JsonNode json = json(sample(name));
        assertThat(json.path("verdict").asText()).isEqualTo(verdict);
        assertThat(json.path("clock_share").asDouble()).isCloseTo(clock, within(1e-9));
        assertThat(json.path("could_be_share").asDouble()).isCloseTo(couldBe, within(1e-9));
        assertThat(json.path("clock_share_high").asDouble()).isGreaterThan(clock + couldBe);
        assertThat(json.get("kernel_share").asDouble(-1)).isCloseTo(kernel == null ? -1 : kernel, within(1e-9));
        assertThat(json.get("clocksource").textValue()).isEqualTo(clocksource);

        ProfileSummary summary = ProfileFile.summary(file(sample(name)));
        assertThat(summary.line()).matches("[\\w.,= -]+");
        assertThat(ProfileSummary.parse(summary.line())).isEqualTo(summary);
    }

    @Test
    void bothKindsOfCoreCountByTheirCycles() throws IOException {
        JsonNode json = json(sample("two-kinds-of-core.txt"));
        assertThat(json.path("clock_share").asDouble()).isCloseTo(0.4 * 60_000 / 60_400, within(1e-9));
        assertThat(json.path("samples").asInt()).isEqualTo(82_600);
        assertThat(json.path("clocksource").asText()).isEqualTo("hpet");
    }

    @Test
    void samplesCountByTheirPeriodsAndThoseThatWeighNothingDoNotNarrowTheRange() throws IOException {
        JsonNode json = json(sample("uneven-periods.txt.gz"));
        assertThat(json.path("clock_share").asDouble()).isCloseTo(0.4, within(1e-4));
        assertThat(json.path("samples").asInt()).isEqualTo(2000);
        assertThat(json.path("clock_share_low").asDouble())
                .isCloseTo(Share.sampled(0.4, 500).low(), within(1e-4));
    }

    @Test
    void theClocksSystemCallInTheChildrenColumnMeansASlowClock() throws IOException {
        String list = sample("children-column.txt");
        assertThat(json(list).path("route").asText()).isEqualTo("system-call");
        assertThat(text(list)).contains("machine's clock is slow");

        String ofCpuTime = """
                43.00%  29.00%  [vdso]    [.] __vdso_clock_gettime
                14.00%   0.10%  [kernel]  [k] sys_clock_gettime
                13.90%  13.90%  [kernel]  [k] thread_cpu_clock_get
                """;
        assertThat(json(ofCpuTime).path("route").asText()).isNotEqualTo("system-call");
    }

    @Test
    void atLeastGivesTheStartOfTheRange() throws IOException {
        assertThat(text(sample("fifty-samples.txt"))).contains("at least 7.0% of the CPU", "14.0% (7.0% to ");
    }

    @Test
    void aLaterReleasesSummaryOpensButGivesNoAllClearPastAGapThatIsNotKnownHere() throws IOException {
        String line = ProfileFile.summary(file(HEALTHY)).line();
        assertThat(relevance(line + " more=1")).isEqualTo(Relevance.DOES_NOT_MATTER);
        assertThat(relevance(line.replace("blind_spots=none", "blind_spots=new_one")))
                .isEqualTo(Relevance.CANNOT_TELL);
        assertThatThrownBy(() -> relevance(line.replace("clock=0.003", "clock=7")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("--profile ''");
    }

    private static Relevance relevance(String line) {
        return new ProfileVerdict(ProfileSummary.parse(line), List.of()).relevance();
    }

    @Test
    void javaFramesAloneAreRefused() throws IOException {
        assertThat(refusal(sample("java-frames-only.collapsed"))).contains("no native frames", "cannot tell", "--pid");
    }

    @Test
    void callersAreNamedPlainlyAndOnlyWhereEnoughSamplesShowThem() throws IOException {
        assertThat(text(sample("jdk-perf-map.collapsed")))
                .containsPattern("(?m)^shop.Cart.stamp +25.0%")
                .containsPattern("(?m)^shop.Cart.poll +15.0%");
        assertThat(json(sample("line-numbers.collapsed")).at("/callers/0/name").asText())
                .isEqualTo("shop.Cart.stamp");
        assertThat(json(sample("async-profiler-flat.txt")).path("callers")).isEmpty();
        JsonNode ofEight = json(sample("perf-script.txt"));
        assertThat(ofEight.path("samples").asInt()).isEqualTo(8);
        assertThat(ofEight.path("callers")).isEmpty();
        assertThat(json(sample("perf-script.txt").repeat(3))
                        .at("/callers/0/name")
                        .asText())
                .isEqualTo("shop.Cart.stamp");
    }

    @Test
    void anOldBinaryNeedsANewerLibcAndNoClocksource() throws IOException {
        assertThat(text(sample("vsyscall.collapsed")))
                .contains("emulate_vsyscall", "newer libc or JDK")
                .doesNotContain("clocksource", "the preload library");
    }

    @Test
    void theFirstScreenOfAHealthyMachine() throws IOException {
        Golden.assertMatches("impact-healthy.txt", run(HEALTHY, "text").ok());
    }

    @Test
    void theFirstScreenOfASlowMachine() throws IOException {
        Golden.assertMatches(
                "impact-slow.txt",
                run(sample("kernel-reads-under-java.collapsed"), "text").ok());
    }

    @Test
    void theFirstScreenOfAMove() throws IOException {
        Path from = Fixtures.save(folder, Fixtures.run("old", 25));
        Path to = Fixtures.save(folder, Fixtures.run("m7i.large", 25), Fixtures.run("c4.large", 1025));
        Golden.assertMatches(
                "impact-move.txt",
                run(HEALTHY, "text", "--from", from, "--to", to).ok());
    }
}
