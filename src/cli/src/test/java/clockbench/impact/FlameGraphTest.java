package clockbench.impact;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.cli.Cli;
import clockbench.cli.Main;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import one.convert.Arguments;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The graphs of the older tools themselves are made in profiles.bats. */
class FlameGraphTest extends Profiles {
    /** Like the two below, this holds 30 samples in the vDSO and 10 in TCP's reads, of 100. */
    static final String NAMED = """
            <!DOCTYPE html><h1>CPU profile</h1><script>
            const palette = [[0x50e150, 30, 30, 30], [0x50bebe, 30, 30, 30], [0xe17d00, 30, 30, 0], [0xe15a5a, 30, 40, 40]];
            f(0,0,100,3,'all')
            f(1,0,99,0,'shop/App.main')
            f(2,0,30,0,'shop/App.<init>',30,0,0)
            f(3,0,30,3,'[vdso]')
            f(2,50,10,2,'tcp_ack')
            f(3,50,10,2,'read_hpet')
            f(1,99,1,3,'it\\'s')
            render();
            </script>
            """;

    static final String POOLED = """
            <!DOCTYPE html><h1>CPU profile</h1><script>
            const palette = [[0x50e150, 30, 30, 30], [0x50bebe, 30, 30, 30], [0xe17d00, 30, 30, 0], [0xe15a5a, 30, 40, 40]];
            const cpool = [
            'all',
            ' [vdso]',
            ' read_hpet',
            ' shop/App.<init>',
            ')main',
            '\\'p.x',
            ' tcp_ack'
            ];
            unpack(cpool);
            n(3,100)
            u(32,99)
            u(24,30,30,0,0)
            u(11)
            f(50,2,50,10)
            u(18)
            f(40,1,49,1)
            search();
            </script>
            """;

    static final String SVG = """
            <?xml version="1.0" standalone="no"?>
            <svg><text id="title">Flame Graph</text>
            <g><title>read_hpet (10 samples, 10.00%)</title><rect x="60.0" y="10" width="10.0"/></g>
            <g><title>[vdso] (30 samples, 30.00%)</title><rect x="10.0" y="10" width="30.0"/></g>
            <g><title>all (100 samples, 100%)</title><rect x="10.0" y="70" width="100.0"/></g>
            <g><title>shop/App.&lt;init&gt; (30 samples, 30.00%)</title><rect x="10.0" y="30" width="30.0"/></g>
            <g><title>tcp_ack (10 samples, 10.00%)</title><rect x="60.0" y="30" width="10.0"/></g>
            <g><title>gc(int) (1 samples, 1.00%)</title><rect x="109.0" y="50" width="1.0"/></g>
            <g><title>shop/App.main (99 samples, 99.00%)</title><rect x="10.0" y="50" width="99.0"/></g>
            </svg>
            """;

    private static final List<String> ENDINGS = List.of(
            "",
            ";memcpy",
            ";os::javaTimeNanos;clock_gettime;[vdso]",
            ";os::javaTimeMillis;[vdso];do_syscall_64_[k];__x64_sys_clock_gettime_[k];read_hpet_[k]",
            ";write;do_syscall_64_[k];tcp_ack_[k];ktime_get_[k];read_hpet_[k]",
            ";jmm_GetThreadCpuTimeWithKind;clock_gettime;do_syscall_64_[k]");

    private static String randomStacks(int count) {
        Random random = new Random(1);
        StringBuilder stacks = new StringBuilder();
        for (int i = 0; i < count; i++) {
            stacks.append("java/lang/Thread.run");
            random.ints(1 + random.nextInt(i == 0 ? 400 : 6), 0, 5)
                    .forEach(n -> stacks.append(";shop/p" + n + "/App.it's\\" + n + "_[j]"));
            stacks.append(ENDINGS.get(random.nextInt(ENDINGS.size())) + " " + (1 + random.nextInt(9)) + "\n");
        }
        return stacks.toString();
    }

    /** Has async-profiler's own converter draw the stacks. */
    private String drawn(String stacks, String... options) throws IOException {
        Path page = folder.resolve("page.html");
        one.convert.FlameGraph.convert(file(stacks).toString(), page.toString(), new Arguments(options));
        return Files.readString(page);
    }

    @ParameterizedTest
    @ValueSource(strings = {NAMED, POOLED, SVG})
    void eachGenerationGivesItsStacks(String page) throws IOException {
        JsonNode json = json(page);
        assertThat(json.path("clock_share").asDouble()).isEqualTo(0.4);
        assertThat(json.path("application_share").asDouble()).isEqualTo(0.3);
        assertThat(json.path("kernel_share").asDouble()).isEqualTo(0.1);
        assertThat(json.path("samples").asInt()).isEqualTo(100);
        assertThat(json.path("clocksource").asText()).isEqualTo("hpet");
        assertThat(json.path("callers").findValuesAsText("name")).containsExactly("shop.App.<init>", "shop.App.main");
        assertThat(json("\uFEFF\r\n" + page.replace("\n", "\r\n"))).isEqualTo(json);
    }

    @ParameterizedTest
    @ValueSource(strings = {NAMED, POOLED, SVG})
    void aGraphThatIsCutOffAnywhereIsRefused(String page) throws IOException {
        int lastBox = Math.max(page.lastIndexOf("f("), page.lastIndexOf("<g>"));
        for (int end = page.indexOf("all"); end < lastBox + 10; end += 7) {
            assertThat(refusal(page.substring(0, end))).containsAnyOf("cut off", "contains no flame graph");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--title=Checkout", "--inverted", "--reverse"})
    void aRealGraphGivesWhatItsCollapsedStacksGive(String option) throws IOException {
        String stacks = randomStacks(300);
        JsonNode expected = json(stacks);
        JsonNode json = json(drawn(stacks, option.split("=")));
        for (String key : List.of("clock_share", "application_share", "kernel_share", "cpu_time_share", "callers")) {
            assertThat(json.get(key)).as(key).isEqualTo(expected.get(key));
        }
        assertThat(json.path("warnings").toString().contains("reversed")).isEqualTo(option.equals("--reverse"));
    }

    @Test
    void aStackThatIsAllJavaOrAllKernelRunsTheWayOfTheOthers() throws IOException {
        JsonNode json = json(drawn("""
                a/App.main;a/App.stamp;[vdso] 600
                a/App.main;a/App.stamp;java/time/Instant.now;jdk/internal/misc/VM.getNanoTimeAdjustment 300
                net_rx_action_[k];tcp_ack_[k];ktime_get_[k];read_hpet_[k] 100
                """, "--reverse"));
        assertThat(json.path("callers").findValuesAsText("name")).containsExactly("a.App.stamp", "tcp_ack");
        assertThat(json.path("callers").get(0).path("share").asDouble()).isEqualTo(0.9);
        assertThat(json.path("application_share").asDouble()).isEqualTo(0.9);
    }

    @Test
    void readsThatWerePrunedAreNoAllClear() throws IOException {
        StringBuilder stacks = new StringBuilder("a/App.main;a/App.work;memcpy 7000\n");
        for (int i = 0; i < 300; i++) {
            stacks.append("a/App.main;a/App.m" + i + ";[vdso] 10\n");
        }
        JsonNode json = json(drawn(stacks.toString(), "--minwidth", "1"));
        assertThat(json.path("clock_share").asDouble(-1)).isZero();
        assertThat(json.path("verdict").asText()).isEqualTo("cannot-tell");
        assertThat(json.path("warnings").toString()).contains("pruned");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            samples     | bytes                    | counts bytes
            10.00%      | 10.00%; +2.00%           | differential
            x="60.0" y="10" | x="200.0" y="10"     | damaged
            <title>     | <desc>                   | contains no flame graph
            """)
    void whatIsNoGraphOfTheCpuIsRefused(String from, String to, String message) throws IOException {
        assertThat(refusal(SVG.replace(from, to))).contains(message);
    }

    @Test
    void aDifferentialPageIsRefused() throws IOException {
        assertThat(refusal(drawn("a;[vdso] 1").replaceFirst("(const maxdiff = )[^;]*", "$15")))
                .contains("differential");
    }

    @Test
    void aPageOfBytesIsRefused() throws IOException {
        assertThat(refusal(POOLED.replace("const cpool", "const units = 'bytes';\nconst cpool")))
                .contains("counts bytes");
    }

    @Test
    void aChildThatOverhangsByItsRoundingStillStandsOnItsParent() throws IOException {
        String overhanging = SVG.replace("y=\"10\" width=\"30.0\"", "y=\"10\" width=\"30.1\"")
                .replace("x=\"60.0\" y=\"10\"", "x=\"60.1\" y=\"10\"");
        assertThat(overhanging).contains("30.1", "60.1");
        assertThat(json(overhanging)).isEqualTo(json(SVG));
    }

    @Test
    void aGraphOfMillisecondsHasNoNumberOfSamples() throws IOException {
        JsonNode json = json(SVG.replace("0 samples", "0.0 ms"));
        assertThat(json.path("clock_share").asDouble()).isEqualTo(0.4);
        assertThat(json.get("samples").isNull()).isTrue();
    }

    @Test
    void aPageOverTheLimitIsRefused() throws IOException {
        Path page = file(POOLED + " ".repeat(1 << 16));
        try (RandomAccessFile sparse = new RandomAccessFile(page.toFile(), "rw")) {
            sparse.setLength((100 << 20) + 1);
        }
        assertThat(Cli.refused("impact", page)).contains("over 100 MB");
    }

    @Test
    @Tag("slow")
    @Tag("process")
    void fiftyMegabytesOfDistinctCallersFitAModestHeap() throws IOException {
        int callers = 1_500_000;
        Path page = folder.resolve("huge.html");
        try (Writer out = Files.newBufferedWriter(page)) {
            out.write("<html><script>const cpool = [\n'all',\n' [vdso]',\n' com/example/Generated'");
            for (int i = 0; i < callers; i++) {
                out.write(",\n'5" + i + ".call'");
            }
            out.write("];\nunpack(cpool);\nn(3," + 4 * callers + ")\n");
            for (int i = 0; i < callers; i++) {
                out.write("f(" + 8 * (i + 3) + ",1,4,4)\nu(11,1)\n");
            }
            out.write("search();</script>");
        }
        assertThat(Files.size(page)).isGreaterThan(50_000_000);
        JsonNode json = Ended.java(Map.of(), "-Xmx384m", Main.class.getName(), "impact", page, "--format", "json")
                .json();
        assertThat(json.path("clock_share").asDouble()).isEqualTo(0.25);
    }
}
