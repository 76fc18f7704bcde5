package clockbench.impact;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CollapsedStacksTest extends Profiles {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a/App.main;a/App.tick;clock_gettime@@GLIBC_2.17;[vdso]                                  | a.App.tick | 0
            a/App.tick_[j];[vdso]                                                                   | a.App.tick | 0
            a.App.tick;os::javaTimeMillis()                                                         | a.App.tick | 0
            a/App.tick;java/time/Instant.now;java/time/Clock.currentInstant;JVM_GetNanoTimeAdjustment | a.App.tick | 0
            a/App.tick;java/util/Date.<init>;libjvm.so`os::javaTimeMillis                           | a.App.tick | 0
            java;La/App:::tick;os::javaTimeNanos;__GI___clock_gettime;do_syscall_64;read_hpet        | a.App.tick | 1
            a/App.tick;[vdso];entry_SYSCALL_64_[k];xen_clocksource_get_cycles_[k]                   | a.App.tick | 1
            C2 CompilerThread0;Compile::Optimize;__vdso_clock_gettime                               | Compile::Optimize | 0
            java;void a.App.tick();long java.lang.System.nanoTime();[[vdso]]_[k]                   | a.App.tick | 0
            com.so.App.tick;libc.so.6.clock_gettime                                                 | com.so.App.tick | 0
            a/App.tick;[vdso];asm_sysvec_apic_timer_interrupt_[k];irq_exit_[k]                      | a.App.tick | 0
            a/App.tick;asm_sysvec_apic_timer_interrupt;ktime_get                                    | a.App.tick | 1
            a/App.my method;__kernel_clock_gettime                                                  | a.App.my method | 0
            """)
    void aClockReadIsCountedOnceForItsCaller(String stack, String caller, int inKernel) throws IOException {
        JsonNode json = json("\uFEFF\r\n" + stack + " 30\r\n\r\na/App.main;do_page_fault_[k] 70");
        assertThat(json.path("clock_share").asDouble()).isEqualTo(0.3);
        assertThat(json.path("kernel_share").asDouble()).isEqualTo(0.3 * inKernel);
        assertThat(json.path("callers").findValuesAsText("name")).containsExactly(caller);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a/App.nanoTimeout",
                "a/App.nanoTime",
                "a/App.clock_gettime",
                "java/lang/System.nanoTimeout",
                "my_clock_gettime_wrapper",
                "schedule_[k];sched_clock_[k];kvm_sched_clock_read_[k];pvclock_clocksource_read_[k]",
                "a/App.x;os::current_thread_cpu_time;clock_gettime"
            })
    void aLookalikeIsNoClockRead(String stack) throws IOException {
        assertThat(json(stack + " 5\na/App.copy;memcpy 1\n").path("clock_share").asDouble(-1))
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            ignoreLeadingAndTrailingWhitespace = false,
            value = {
                "FLR\0\0\2|unfinished, damaged or too old",
                "a/App.x;byte[]_[i] 900\\na/App.x;java.lang.String_[k] 100|no native frames",
                "<!DOCTYPE html>|contains no flame graph",
                "a/App.x;[vdso] 10 20\\na/App.y 5 0|differential",
                "main;a/App.x;itable stub 9\\n[unknown_Java] 1\\na/App.x;jlong_arraycopy 1|no native frames",
                "a.App.x;java.time.Instant.now 9\\na.App.x;java.lang.System.nanoTime 1|no native frames",
                "a;b 1\\na;b|line 2: no sample count",
                "\\n|no samples"
            })
    void whatCannotShowTheClockIsRefusedWithTheReason(String text, String message) {
        assertThat(refusal(text.replace("\\n", "\n"))).contains(message);
    }

    @ParameterizedTest
    @CsvSource({"10101010, 20202020, 10101010", "1, 7999999, 2000000", "10000, 20000, 10000"})
    void periodsGiveSharesButNoNumberOfSamples(long first, long second, long clock) throws IOException {
        String profile = "a;b " + first + "\na;c " + second + "\na;[vdso] " + clock;
        JsonNode json = json(profile);
        assertThat(json.path("clock_share").asDouble()).isEqualTo((double) clock / (first + second + clock));
        assertThat(json.get("samples").isNull()).isTrue();
        assertThat(text(profile)).contains("% of the CPU", "periods");
    }

    @Test
    void aFrameThatEndsInANumberIsNoSecondCount() throws IOException {
        assertThat(json("GC Thread 3 60\na;[vdso] 40").path("clock_share").asDouble())
                .isEqualTo(0.4);
    }

    @Test
    void aHandfulOfSamplesIsNoAllClear() throws IOException {
        assertThat(text("a/App.x;memcpy 20")).contains("too few").doesNotContain("does not matter");
        assertThat(text("a/App.x;memcpy 2000")).contains("does not matter").doesNotContain("too few");
    }

    @Test
    void aWallClockProfileIsNoAllClear() throws IOException {
        String profile = "a/App.tick;[vdso] 40\na/Pool.take;Unsafe_Park;pthread_cond_wait@@GLIBC_2.3.2 9960";
        assertThat(text(profile)).contains("wall-clock").doesNotContain("does not matter");
    }

    @Test
    void aPrunedListOfCallersSaysSo() throws IOException {
        String stacks = IntStream.range(0, 20_001)
                .mapToObj(i -> "a/App.m" + i + ";[vdso] 1\n")
                .collect(Collectors.joining());
        assertThat(json(stacks).path("warnings").toString()).contains("too many callers");
    }
}
