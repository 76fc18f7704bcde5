package clockbench.impact;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No profile here shows a clock read, so each gets an all-clear unless its event or its missing samples forbid that. */
class EventsTest extends Profiles {
    private static final String ALL_CLEAR = "does-not-matter";
    private static final String GRAPH = """
            <!DOCTYPE html><h1>CPU profile</h1><script>const units = 'samples';
            f(0,0,1000,3,'all') f(1,0,999,0,'a/App.main') f(2,0,999,3,'memcpy') f(1,999,1,0,'a/App.other') render();
            """;

    private static String table(String event) {
        return "# Samples: 9K of event '" + event + "'\n# Overhead  Symbol\n60.00% [.] memcpy\n40.00% [k] tcp_ack\n";
    }

    private static String script(String event) {
        return ("java 7 1.5: 1000 " + event + ":\n\tffffffff8107e000 tcp_ack ([kernel.kallsyms])\n\n").repeat(300);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cycles",
                "cycles:P",
                "cpu-cycles:ppp",
                "cpu-clock:pppH",
                "task-clock",
                "cpu/cycles/P",
                "ref-cycles",
                "armv8_pmuv3_0/cpu_cycles/",
                "cycles/period=99999/",
                "CPU_CLK_UNHALTED.THREAD",
                "cycles:uk"
            })
    void anEventOfCpuTimeGetsAnAllClear(String event) throws IOException {
        assertThat(verdict(table(event))).isEqualTo(ALL_CLEAR);
        assertThat(verdict(script(event))).isEqualTo(ALL_CLEAR);
        assertThat(verdict(GRAPH.replace("CPU profile", event))).isEqualTo(ALL_CLEAR);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "page-faults",
                "cache-misses",
                "L1-dcache-load-misses",
                "cpu/cache-misses/P",
                "cpu-migrations",
                "r003c",
                "stalled-cycles-frontend",
                "cycle_activity.cycles_l3_miss",
                "sched:sched_switch",
                "cycles:k"
            })
    void noOtherEventDoes(String event) throws IOException {
        assertThat(refusal(table(event))).contains("another event");
        assertThat(refusal(script(event))).contains("another event");
        assertThat(refusal(table(event).replaceFirst("Samples.*", "Events: 9K " + event)))
                .contains("another event");
        assertThat(verdict(GRAPH.replace("CPU profile", event))).isEqualTo("cannot-tell");
    }

    @ParameterizedTest
    @CsvSource({
        "CPU profile, Flame Graph, does-not-matter",
        "CPU profile, CPU Time Flame Graph, does-not-matter",
        "CPU profile, Off-CPU Time Flame Graph, cannot-tell",
        "CPU profile, Wall clock profile, cannot-tell",
        "CPU profile, Lock profile, cannot-tell",
        "CPU profile, java.util.Properties.getProperty, cannot-tell",
        "samples, total, cannot-tell"
    })
    void aGraphsTitleAndUnitMustNotStandForSomethingElse(String from, String to, String verdict) throws IOException {
        assertThat(verdict(GRAPH.replace(from, to))).isEqualTo(verdict);
    }

    @Test
    void aUnitThatCouldBeAnythingGivesOnlyAConditionalAnswer() throws IOException {
        String faults = sample("page-faults.txt");
        assertThat(text(faults)).contains("nothing shows that it counts CPU time", "asprof -e cpu");
        assertThat(verdict(faults.replace(" total", " ns"))).isEqualTo(ALL_CLEAR);
        assertThat(text(faults.replace("__memset_avx2_unaligned_erms", "[vdso]")))
                .startsWith("The clock matters if this profile counts CPU time");
    }

    @ParameterizedTest
    @CsvSource({
        "cycles, page-faults, does-not-matter",
        "cycles, cpu_core/instructions/, does-not-matter",
        "cpu_core/cycles/, page-faults, does-not-matter",
        "cpu_core/cycles/, cpu_core/instructions/, does-not-matter",
        "cpu_core/cycles/, cpu_atom/r003c/, cannot-tell"
    })
    void samplesThatAreLeftOutAreReportedAndForbidAnAllClearIfTheyMayBeOtherCpuTime(
            String counted, String other, String verdict) throws IOException {
        assertThat(verdict(table(other) + table(counted))).isEqualTo(verdict);
        assertThat(text(table(other) + table(counted))).contains("Left out: 9000 samples of " + other);
        assertThat(verdict(script(other) + script(counted))).isEqualTo(verdict);
        assertThat(text(script(other) + script(counted))).contains("Left out: 300 samples of " + other);
    }

    @Test
    void aTableOfCpuTimeThatLostItsRowsOrItsWeightForbidsAnAllClear() throws IOException {
        String core = table("cpu_core/cycles/");
        String atom = table("cpu_atom/cycles/");
        assertThat(verdict(core + atom)).isEqualTo(ALL_CLEAR);
        assertThat(json(core + atom.replaceAll(".*%.*", ""))
                        .path("could_be_share")
                        .asDouble())
                .isEqualTo(0.5);
        assertThat(text(core + atom.replaceFirst("# Samples.*", ""))).contains("could not be weighed");
    }

    @Test
    void ofAGroupTheColumnOfCpuTimeIsReadAndASecondOneForbidsAnAllClear() throws IOException {
        String group = """
                # Samples: 9K of events 'anon group { page-faults, cpu-clock }'
                #         Overhead  Shared Object      Symbol
                     1.00%  99.90%  [kernel.kallsyms]  [k] tcp_ack
                    99.00%   0.10%  libc.so.6          [.] memcpy
                """;
        assertThat(json(group.replace("tcp_ack", "read_hpet"))
                        .path("clock_share")
                        .asDouble())
                .isBetween(0.998, 1.0);
        assertThat(verdict(group)).isEqualTo(ALL_CLEAR);
        assertThat(text(group)).contains("Left out: the samples of page-faults");
        assertThat(text(group.replace("page-faults, cpu-clock", "cpu_atom/cycles/, cpu_core/cycles/")))
                .startsWith("This profile cannot tell")
                .contains("Left out: the samples of cpu_core/cycles/");
    }

    @Test
    void theReportSaysHowMuchWasIdle() throws IOException {
        assertThat(text("swapper;do_idle 3000" + WORK + 1000))
                .contains("Left out: the 75.0% of the profile that is idle");
        assertThat(text(WORK + 1000)).doesNotContain("Left out");
    }
}
