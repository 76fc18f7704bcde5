package clockbench.impact;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** perf script, and async-profiler's text and trees. What the tools themselves print is read in profiles.bats. */
class TextFormatsTest extends Profiles {
    /** Like the trees below, this has 30 samples of reads for Cart.stamp in 100, and 10 that could be. */
    static final String TRACES = """
            --- Execution profile ---
            Total samples       : 100
            unknown_Java        : 1 (1.00%)

            --- 200000000 ns (20.00%), 20 samples
              [ 0] do_syscall_64_[k]
              [ 1] [vdso]
              [ 2] shop.Cart.stamp

                      ns  percent  samples  top
              ----------  -------  -------  ---
               600000000   60.00%       60  shop.Cart.price
               250000000   25.00%       25  do_syscall_64_[k]
               100000000   10.00%       10  read_hpet_[k]
            """;

    static final String TREE = """
            <!DOCTYPE html><div>Call tree view, total samples: 100 </div>
            <ul class='tree'>
            <li><div>[0] 60.00% 60 self: 60.00% 60</div><span class="t1"> shop/Cart.price</span>
            <li><div>[0] 40.00% 40 self: 0.00% 0</div><span class="t1"> shop/Cart.stamp</span>
            <ul>
            <li><div>[1] 30.00% 30 self: 20.00% 20</div><span class="t3"> [vdso]</span>
            <ul>
            <li>...
            </ul>
            </ul>
            </ul>
            """;

    private static final String NEWER_TREE = """
            <!DOCTYPE html><span>Call tree view</span>
            <span class="total-count">total samples: 100</span>
              <ul class="tree">
                <li><div>40.00% [40] &#8226; self: 0.00% [0]</div> <span class="t1">shop/Cart.stamp</span>
            <ul>
            <li><div class="o">30.00% [30] &#8226; self: 30.00% [30]</div> <span class="t3">[vdso]</span>
            </ul>
            <li><div>60.00% [60] &#8226; self: 60.00% [60]</div> <span class="t1">shop/Cart.price</span>
            </ul>
            """;

    private static final String COPIED_BACKTRACES = """
            Backtrace view, total samples: 100
                [0] 60.00% 60 shop/Cart.price
                [0] 30.00% 30 [vdso]
                    [1] 30.00% 30 shop/Cart.stamp
            """;

    static final String SCRIPT = """
            # captured on: some day 12 at 10.30: here
            C2 CompilerThre 812/830 [001] 5120.000000: 10101010 cpu-clock:pppH:
            \t    7ffd4b5f2a31 [unknown] ([vdso])
            \t    7f41c1a3e914 long shop.Cart.stamp(int)+0x54 (/tmp/perf-812.map)

            C2 CompilerThre 812/830 [001] 5120.000000: 10101010 cpu-clock:pppH:
            \tffffffff8a07c1d4 clear_page+0x24 ([kernel.kallsyms])
            """;

    @ParameterizedTest
    @ValueSource(strings = {TRACES, TREE, NEWER_TREE, COPIED_BACKTRACES})
    void whatIsNotListedCouldBeReads(String text) throws IOException {
        JsonNode json = json(text);
        assertThat(json.path("clock_share").asDouble()).isEqualTo(0.3);
        assertThat(json.path("could_be_share").asDouble()).isEqualTo(0.1);
        assertThat(json.path("samples").asInt()).isEqualTo(100);
        assertThat(json.at("/callers/0/name").asText()).isEqualTo("shop.Cart.stamp");
        assertThat(json(text.replace(' ', '\u00A0'))).isEqualTo(json);
        assertThat(json("We see this:\r\n" + text.replace("\n", "\r\n\r\n"))).isEqualTo(json);
    }

    @ParameterizedTest
    @ValueSource(strings = {"java/time/Instant.create", "do_user_addr_fault_[k]", "finish_task_switch_[k]"})
    void theRangeOfAListHoldsTheWorkThatOnlyStacksShowInsideReads(String inside) throws IOException {
        String stacks = "a/App.stamp;java/time/Instant.now;[vdso] 50000\na/App.stamp;java/time/Instant.now;" + inside
                + " 2000" + WORK + 48_000;
        String list = """
                Total samples : 100000
                ns percent samples top
                50000 50.00% 50000 [vdso]
                48000 48.00% 48000 page_fault_[k]
                2000 2.00% 2000 INSIDE
                """.replace("INSIDE", inside);
        assertThat(json(stacks).path("clock_share").asDouble()).isEqualTo(0.52);
        assertThat(json(stacks).path("clock_share_high").asDouble()).isBetween(0.52, 0.525);
        assertThat(json(list).path("clock_share").asDouble()).isEqualTo(0.5);
        assertThat(json(list).path("clock_share_high").asDouble()).isBetween(0.55, 0.555);
    }

    @Test
    void aPastedListWithoutItsTotalGetsThatFromItsPercentages() throws IOException {
        assertThat(json(TRACES.replaceFirst("Total.*", "").replaceAll("(?m)^", "> ")))
                .isEqualTo(json(TRACES));
    }

    @Test
    void whatIsNotOneProfileOfTheCpuIsRefused() {
        assertThat(refusal(TRACES.replace(" ns", " bytes"))).contains("counts bytes");
        assertThat(refusal(TRACES.replaceFirst("Total samples.*", "Total samples : 3")))
                .contains("wall-clock");
        assertThat(refusal(TRACES + TRACES)).contains("more than one");
        assertThat(refusal(TREE.replace("30.00% 30", "50.00% 50"))).contains("do not add up");
        assertThat(refusal(SCRIPT.replace("cpu-clock:pppH", "page-faults"))).contains("another event");
        assertThat(refusal("a/A.m;os::malloc;malloc_hook 500")).contains("calls to malloc");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '/830 \\[001]'         | ''
            ' 10101010'            | ''
            '5120.000000: \\d+ '   | ''
            ' 10101010 cpu.*'      | ''
            'cpu-clock:pppH'       | cpu_core/cycles/P
            '(?m)^'                | '> '
            '\\t'                  | ''
            '\\n'                  | '\r\n\r\n'
            ' \\(\\[kernel.*'      | ''
            '\\(\\[vdso]\\)'       | '(/opt/a b/libclockbench-preload.so (deleted))'
            'pppH:\\n'             | 'pppH:  '
            """)
    void perfScriptIsReadWithAnyOfItsFields(String pattern, String replacement) throws IOException {
        JsonNode json = json(SCRIPT.repeat(5).replaceAll(pattern, replacement));
        assertThat(json.path("clock_share").asDouble()).isEqualTo(0.5);
        assertThat(json.path("samples").asInt()).isEqualTo(10);
        assertThat(json.at("/callers/0/name").asText()).isEqualTo("shop.Cart.stamp");
        assertThat(json.get("kernel_share").isNull()).isFalse();
    }

    @Test
    void perfScriptCountsNeitherAnotherEventNorTheIdleTask() throws IOException {
        String others = SCRIPT.replace("cpu-clock:pppH", "instructions")
                + SCRIPT.replace("C2 CompilerThre 812/830", "swapper 0");
        assertThat(json(others + SCRIPT).path("samples").asInt()).isEqualTo(2);
    }

    @Test
    void perfScriptWithoutTheKernelOrWithoutStacksIsNoAllClear() throws IOException {
        String work = SCRIPT.substring(SCRIPT.lastIndexOf("C2")).repeat(300);
        assertThat(verdict(work)).isEqualTo("does-not-matter");
        assertThat(verdict(work.replaceAll("\tffff.*", "\t7f00 memcpy (/lib/libc.so.6)")))
                .isEqualTo("cannot-tell");
        assertThat(verdict(work + "java 8 1.5: cpu-clock:pppH:\n".repeat(30))).isEqualTo("cannot-tell");
    }
}
