package clockbench.impact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clockbench.Fixtures;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each call graph here is of one profile: 30% in reads for Cart.stamp, 10% in TCP's, and 60% in other work. */
class PerfTextTest extends Profiles {
    static final String TO_CALLERS = """
            # Samples: 10K of event 'cycles:P'
            # Overhead  Command  Shared Object      Symbol
            # ........  .......  .................  ......
                60.00%  java     [JIT] tid 7        [.] long shop.Cart.total(int, int)
                40.00%  java     [kernel.kallsyms]  [k] read_hpet
                        |
                        ---read_hpet
                           |
                           |--30.00%--__x64_sys_clock_gettime
                           |          __vdso_clock_gettime
                           |          long shop.Cart.stamp()
                           |
                            --10.00%--tcp_ack
                                      void shop.Wire.send(java.lang.String)
            """;

    static final String WITH_CHILDREN = """
            # Samples: 10K of event 'cpu-clock'
            # Children      Self  Command  Shared Object      Symbol
               100.00%     0.00%  java     libc.so.6          [.] start_thread
                        |
                        ---start_thread
                           |
                           |--60.00%--Lshop/Cart;::total
                           |
                           |--30.00%--Lshop/Cart;::stamp
                           |          __vdso_clock_gettime
                           |          read_hpet
                           |
                            --10.00%--Lshop/Wire;::send
                                      tcp_ack
                                      read_hpet

                60.00%    60.00%  java     perf-7.map         [.] Lshop/Cart;::total
                        |
                        ---start_thread
                           Lshop/Cart;::total
            """;

    private static final String FOLDED = """
            # Samples: 10K of event 'cycles'
                60.00%  6000  java  perf-7.map  [.] Lshop/Cart;::total
                40.00%  4000  java  [kernel.kallsyms]  [k] read_hpet
            30.00% read_hpet;__vdso_clock_gettime;long shop.Cart.stamp()
            10.00% read_hpet;tcp_ack;void shop.Wire.send()
            """;

    private static final String BROWSER = """
            Samples: 10K of event 'cpu-clock:pppH', 4000 Hz, Event count (approx.): 2500000000 lost: 0/0 drop: 0/0
              Overhead  Shared Object  Symbol
            +   60.00%  perf-7.map     [.] Lshop/Cart;::total       ◆
            -   40.00%  [kernel]       [k] read_hpet                ▒
               - read_hpet                                          ▒
                  - 30.00% __vdso_clock_gettime                     ▒
                       Lshop/Cart;::stamp                           ▒
                  - 10.00% tcp_ack                                  ▒
                     + Lshop/Wire;::send                            ▒
            For a higher level overview, try: perf top --sort comm,dso
            """;

    private static String top() throws IOException {
        return Files.readString(Fixtures.RESOURCES.resolve("profiles/perf-top.txt"));
    }

    private void assertIsTheProfile(String text) throws IOException {
        JsonNode json = json(text);
        assertThat(json.path("clock_share").asDouble()).isCloseTo(0.4, within(1e-9));
        assertThat(json.path("application_share").asDouble()).isCloseTo(0.3, within(1e-9));
        assertThat(json.path("callers").findValuesAsText("name")).containsExactly("shop.Cart.stamp", "shop.Wire.send");
        assertThat(json.path("clocksource").asText()).isEqualTo("hpet");
        assertThat(json.path("samples").asInt()).isEqualTo(10_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {TO_CALLERS, WITH_CHILDREN, FOLDED, BROWSER})
    void eachStyleOfCallGraphGivesTheCallers(String text) throws IOException {
        assertIsTheProfile(text);
        assertIsTheProfile("Hello, we see this:\n$ sudo perf report\n" + text.replaceAll("(?m)^", "> ") + "\nThanks");
    }

    @Test
    void aFractalGraphsPercentagesAreOfTheirBranch() throws IOException {
        assertIsTheProfile(TO_CALLERS.replace("30.00%", "75.00%").replace("10.00%", "25.00%"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Overhead     | Overhead
            (\\d)\\.(\\d\\d%) | $1,$2
            (\\d+\\.\\d+%)  | '\033[31m$1\033[m'
            ' +'         | ' '
            '  +'        | '\t'
            ' '          | '\u00A0'
            \\n          | '\r\n\r\n'
            __vdso_\\w+  | 0x00000000000006e5
            """)
    void aFlatListGivesAFloorHoweverItWasPasted(String pattern, String replacement) throws IOException {
        JsonNode json = json(top().replaceAll(pattern, replacement));
        assertThat(json.path("clock_share").asDouble()).isCloseTo(0.44, within(1e-9));
        assertThat(json.path("clock_share_high").asDouble()).isGreaterThan(0.44 + 0.388);
        assertThat(json.path("clocksource").asText()).isEqualTo("acpi_pm");
        assertThat(json.path("verdict").asText()).isEqualTo("matters");
        assertThat(json.path("callers")).isEmpty();
        assertThat(json.get("application_share").isNull()).isTrue();
        assertThat(json.path("warnings").toString()).contains("partial", "no callers");
    }

    @Test
    void theChildrenColumnCountsAReadOnceAndWhole() throws IOException {
        JsonNode json = json("""
                +   70.00%     1.00%  [vdso]    [.] __vdso_clock_gettime
                +   69.00%     9.00%  [kernel]  [k] do_syscall_64
                +   60.00%    60.00%  [kernel]  [k] read_hpet
                """);
        assertThat(json.path("clock_share").asDouble()).isCloseTo(0.7, within(1e-9));
        assertThat(json.get("samples").isNull()).isTrue();
    }

    @Test
    void theIdleTaskIsNotCpuTime() throws IOException {
        assertThat(json("""
                Samples: 10K of event 'cpu-clock'
                70.00%  swapper  [kernel]  [k] some_idle_driver
                10.00%  swapper  [kernel]  [k] read_hpet
                15.00%  java     [kernel]  [k] read_hpet
                 5.00%  java     libc.so.6 [.] memcpy
                """).path("clock_share").asDouble()).isCloseTo(0.75, within(1e-9));
    }

    @Test
    void theOldestLayoutIsRead() throws IOException {
        assertThat(json("""
                           PerfTop:     260 irqs/sec  kernel:61.5%  exact:  0.0% [1000Hz cycles],  (all, 2 CPUs)
                             samples  pcnt function        DSO
                              800.00 23.7% read_hpet       [kernel.kallsyms]
                        """).path("clock_share").asDouble()).isCloseTo(0.237, within(1e-9));
    }

    @Test
    void ofSeveralTablesThoseOfCpuTimeCountAndARepeatedOneAddsNoSamples() throws IOException {
        String faults = TO_CALLERS.replace("cycles:P", "page-faults").replace("read_hpet", "clear_page");
        assertIsTheProfile(TO_CALLERS + faults + TO_CALLERS);
        assertThat(refusal(faults)).contains("another event");
        assertThat(refusal("70.00% [k] read_hpet\n".repeat(2))).contains("more than 100");
    }

    @Test
    void columnsThatMayBeOfLatencyAreNotGuessedAt() throws IOException {
        String list = sample("latency-column.txt");
        assertThat(refusal(list.replaceAll("#.*Latency.*", ""))).contains("lack their headings");
        assertThat(refusal(list.replace("Overhead", "").replaceAll(" [46]0.00%", "")))
                .contains("is none of");
    }

    @ParameterizedTest
    @CsvSource({
        "50.00% [k] tcp_ack, does-not-matter",
        "20.00% [k] tcp_ack, cannot-tell",
        "50.00% [k] 0xffffffff81043e30, cannot-tell",
        "50.00% [.] memset, cannot-tell"
    })
    void onlyAWholeListWithTheKernelsNamesIsAnAllClear(String row, String verdict) throws IOException {
        assertThat(json("Samples: 9K of event 'cycles'\n50.00% [.] memcpy\n" + row)
                        .path("verdict")
                        .asText())
                .isEqualTo(verdict);
    }
}
