package clockbench.impact;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.impact.share.Share;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConclusionTest extends Profiles {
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

    @ParameterizedTest
    @CsvSource({
        "a/App.t;[vdso];do_syscall_64;read_hpet, hpet, a timer outside the processor",
        "a/App.t;[vdso];do_syscall_64;acpi_pm_read, acpi_pm, faster clocksource",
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
    void oneReadOfTheApplicationsNamesTheDevice() throws IOException {
        String profile = "a/App.t;[vdso] 990\na/App.t;[vdso];do_syscall_64;read_hpet 10" + WORK + 1000;
        assertThat(json(profile).path("clocksource").asText()).isEqualTo("hpet");
        assertThat(text(profile)).contains("faster clocksource").doesNotContain("stay out");
    }

    @Test
    void seccompIsNamedWhereItIsARealPartOfTheReads() throws IOException {
        String read = "a/App.t;[vdso];do_syscall_64";
        assertThat(text(tenthEach(read + " " + read + ";__secure_computing;__seccomp_filter")))
                .contains("(seccomp), such as a container's, takes 10.0%");
        assertThat(text(tenthEach(read + " a/App.w;write;__seccomp_filter"))).doesNotContain("(seccomp)");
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

    @ParameterizedTest
    @CsvSource({
        "a.B.run;a.B.make;InstanceKlass::allocate_instance, 9000, does-not-matter",
        "a.B.run;java.util.zip.CRC32.update;updateBytesCRC32, 9000, cannot-tell", // The JVM generated it.
        "java;main;a.B.run, 9000, cannot-tell" // The names of a process and a thread.
    })
    void onlyAFrameThatIsClearlyNativeShowsThatReadsWouldBeSeen(String stack, int samples, String verdict)
            throws IOException {
        assertThat(json("a.B.run;a.B.work 9000\n" + stack + " " + samples)
                        .path("verdict")
                        .asText())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "java.lang.ProcessHandleImpl.waitForProcessExit0;__wait4, cannot-tell",
        "sun.nio.ch.KQueue.poll;kevent, cannot-tell",
        "sun.nio.ch.SocketDispatcher.read0, cannot-tell",
        "System.nanoTime, cannot-tell",
        "java.util.ArrayDeque.poll, does-not-matter",
        "a.B.accept, does-not-matter"
    })
    void aLeafThatMayWaitOrReadBarsTheAllClear(String leaf, String verdict) throws IOException {
        String profile = "a.B.run;os::javaTimeNanos;[vdso] 301\na.B.run;a.B.work 403\na.B.run;" + leaf + " 90007";
        assertThat(json(profile).path("verdict").asText()).isEqualTo(verdict);
    }
}
