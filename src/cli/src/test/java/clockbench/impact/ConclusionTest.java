package clockbench.impact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clockbench.Fixtures;
import clockbench.cli.Cli;
import clockbench.impact.share.Share;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConclusionTest extends Profiles {
    private static final String WORK = "\na/App.work;page_fault_[k] ";

    /** Gives each of the stacks a tenth of the samples. */
    private static String tenthEach(String stacks) {
        String[] each = stacks.split(" ");
        return String.join(" 100\n", each) + " 100" + WORK + (1000 - 100 * each.length);
    }

    private static String onHpet() throws IOException {
        return Files.readString(Fixtures.RESOURCES.resolve("profiles/kernel-reads-under-java.collapsed"));
    }

    @ParameterizedTest
    @CsvSource({
        "0, 2000, does-not-matter, The clock does not matter",
        "30, 2970, does-not-matter, The clock does not matter",
        "60, 2940, matters, The clock matters",
        "8, 12, matters, The clock matters",
        "0, 100, cannot-tell, This profile cannot tell",
        "5, 495, cannot-tell, This profile cannot tell"
    })
    void theVerdictLeadsAndGoesByTheWholeRange(int reads, int others, String verdict, String lead) throws IOException {
        String profile = "a/App.tick;[vdso] " + reads + WORK + others;
        assertThat(json(profile).path("verdict").asText()).isEqualTo(verdict);
        assertThat(text(profile)).startsWith(lead);
    }

    @Test
    void aSmallShareIsNoAllClearForAMoveToASlowClock() throws IOException {
        String profile = "a/App.tick;[vdso] 50" + WORK + 9950;
        Path from = Fixtures.save(folder, Fixtures.run("old", 25));
        Path fine = Fixtures.save(folder, Fixtures.run("fine", 25));
        Path slow = Fixtures.save(folder, Fixtures.run("slow", 1025));
        assertThat(text(profile, "--from", from, "--to", fine)).startsWith("The clock does not matter");
        assertThat(text(profile, "--from", from, "--to", fine, slow))
                .containsPattern("^The clock matters.*a move to slow.* \\+20.0%")
                .containsPattern("(?m)^fine .* 0.0%");
        assertThat(Cli.run("impact", "--from", from, "--to", slow, file(profile))
                        .ok())
                .contains("+20.0%");
    }

    @ParameterizedTest
    @CsvSource({
        "a/App.t;[vdso];do_syscall_64;read_hpet, hpet, on HPET",
        "a/App.t;[vdso];do_syscall_64;acpi_pm_read, acpi_pm, The cure is a faster clocksource",
        "a/App.t;[vdso];do_syscall_64;xen_clocksource_get_cycles;pvclock_clocksource_read, xen, reads enter the kernel",
        "a/App.t;[vdso];do_syscall_64;pvclock_clocksource_read, , reads enter the kernel",
        "a/App.t;write;tcp_ack;ktime_get;read_tsc, tsc, Most reads are the kernel's own",
        "a/App.t;[vdso] kworker;clocksource_watchdog;read_hpet, , stay out of the kernel",
        "a/App.t;[vdso] schedule;sched_clock;kvm_clock_read, , stay out of the kernel"
    })
    void theClocksourceIsNamedAndTheCureFits(String stacks, String clocksource, String words) throws IOException {
        assertThat(json(tenthEach(stacks)).get("clocksource").textValue()).isEqualTo(clocksource);
        assertThat(text(tenthEach(stacks))).contains(words);
    }

    @Test
    void onlyTheApplicationsReadsCanGoToACoarseClock() throws IOException {
        JsonNode json = json(onHpet(), "--from", Fixtures.save(folder, Fixtures.sweep("old", 600, 30)));
        assertThat(json.path("clock_share").asDouble()).isEqualTo(0.4);
        assertThat(json.path("application_share").asDouble()).isEqualTo(0.2);
        assertThat(json.path("clocksource").asText()).isEqualTo("hpet");
        assertThat(json.path("projections")).hasSizeGreaterThan(1).allSatisfy(row -> {
            double share = row.path("target").asText().startsWith("clocksource") ? 0.4 : 0.2;
            assertThat(row.path("cpu_change").asDouble())
                    .isCloseTo(share * (row.path("cost_ratio").asDouble() - 1), within(1e-9));
        });
        assertThat(json.path("warnings").toString()).contains("taken on hpet, but --from was measured on kvm-clock");
    }

    @ParameterizedTest
    @CsvSource({"0.01, 1000", "0.3, 100"})
    void theRangeHoldsTheTrueShareNineteenTimesInTwenty(double truth, int samples) {
        Random random = new Random(1);
        long held = IntStream.range(0, 2000)
                .mapToDouble(i -> random.doubles(samples).filter(x -> x < truth).count() / (double) samples)
                .mapToObj(seen -> Share.sampled(seen, samples))
                .filter(share -> share.low() <= truth && truth <= share.high())
                .count();
        assertThat(held / 2000.0).isBetween(0.93, 0.98);
    }

    @Test
    void aProjectionsRangeIncludesTheSamplingError() throws IOException {
        Path from = Fixtures.save(folder, Fixtures.sweep("old", 600, 30));
        // 30 of 100 could be 21.9% to 39.6%, and the move saves 95% of that.
        JsonNode row = json("a/App.t;[vdso] 30" + WORK + 70, "--from", from).at("/projections/0");
        assertThat(row.path("cpu_change_low").asDouble()).isCloseTo(-0.95 * 0.396, within(0.003));
        assertThat(row.path("cpu_change_high").asDouble()).isCloseTo(-0.95 * 0.219, within(0.003));
    }

    @Test
    void noAgentLineIsGuessed() throws IOException {
        String profile = tenthEach("org/h2/Row.touch;os::javaTimeNanos");
        assertThat(json(profile).has("agent")).isFalse();
        assertThat(text(profile)).startsWith("The clock matters").doesNotContain("-javaagent");
    }

    @Test
    void cpuTimeClocksHaveAShareOfTheirOwn() throws IOException {
        String profile = tenthEach("a/T.cpu;sun/management/ThreadImpl.getThreadTotalCpuTime0;clock_gettime"
                + " a/T.cpu;clock_gettime;do_syscall_64;__x64_sys_clock_gettime;thread_cpu_clock_get"
                + " a/T.user;jmm_GetThreadCpuTimeWithKind;slow_thread_cpu_time;fread"
                + " a/U.process;com/sun/management/internal/OperatingSystemImpl.getProcessCpuTime0;__times");
        JsonNode json = json(profile);
        assertThat(json.path("clock_share").asDouble(-1)).isZero();
        assertThat(json.path("cpu_time_share").asDouble()).isEqualTo(0.4);
        assertThat(json.path("cpu_time_callers").findValuesAsText("name"))
                .containsExactly("a.T.cpu", "a.T.user", "a.U.process");
        assertThat(text(profile))
                .containsPattern("^The clock.*asking for CPU time takes 40.0%")
                .containsPattern("a.T.cpu +20.0%")
                .doesNotContain("-javaagent");
    }

    @Test
    void aNameCannotSteerTheTerminal() throws IOException {
        assertThat(text(tenthEach("a/App.\033[2Jx<b>;[vdso]"))).contains("x<b>").doesNotContain("\033");
    }
}
