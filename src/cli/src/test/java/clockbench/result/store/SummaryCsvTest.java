package clockbench.result.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Fixtures;
import clockbench.cli.Cli;
import clockbench.csv.CsvWriter;
import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.io.TextFile;
import clockbench.probe.Probes;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Warning;
import clockbench.stats.Estimate;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryCsvTest {
    private static final Run RUN = Fixtures.sweep("old", 1234.5, 25.125);
    private static final String CLEAN = SummaryWriter.write(List.of(RUN));

    @TempDir
    Path folder;

    private List<Run> read(String text) throws IOException {
        return ResultFiles.read(Files.writeString(folder.resolve("summary.csv"), text));
    }

    private static String decimalCommas(String separator) {
        return CLEAN.replace(",", separator)
                .replaceAll("(?<=" + separator + ")(\\d+)\\.(\\d+)(?=" + separator + ")", "$1,$2");
    }

    private static String reversed(String text) {
        return text.lines()
                .map(line -> {
                    List<String> cells = Arrays.asList(line.split(",", -1));
                    Collections.reverse(cells);
                    return String.join(",", cells) + "\n";
                })
                .collect(Collectors.joining());
    }

    static Stream<String> savedByPeople() {
        String header = CLEAN.lines().findFirst().orElseThrow();
        return Stream.of(
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.strip(),
                CLEAN.replaceFirst(",tsc,", ",Tsc,").replaceFirst(",nanoTime,", ",NanoTime,"),
                "```csv\n" + CLEAN + "```\n",
                decimalCommas(";"),
                decimalCommas("\t"),
                decimalCommas(";").replace("1234,5000", "1.234,5").replace("25,1250", "25,125"),
                CLEAN.replace("1234.5000", "\"1,234.5\""),
                CLEAN.replace("true", "TRUE").replace("false", "FALSCH"),
                CLEAN.replace(header, header.toUpperCase(Locale.ROOT).replace('_', ' ')),
                reversed(CLEAN),
                "Our \"benchmark, March\nsep=,\n\n" + CLEAN.replace("\n", "\n,,,\n\n"),
                CLEAN.replace(",", " , "),
                CLEAN.lines()
                        .map(line -> "| " + line.replace(",", " | ") + " |\n")
                        .collect(Collectors.joining())
                        .replaceFirst("\n", "\n|---|--:|\n"),
                CLEAN + "# Checked in March, by ops, on rack 4, with 2 others, twice",
                CLEAN + "Total,,,,,12,4000.5\n,,,,Average,,400.5\nAverage,,,,nanoTime,,30.1,29.1,31.1\n",
                CLEAN + "Grand total:,,,,all,4,233.56\nAverage,,,,nanoTime,1,25\n",
                CLEAN + "# " + CLEAN.lines().toList().get(1) + "\n",
                CLEAN + CLEAN);
    }

    @ParameterizedTest(name = "variant {index}")
    @MethodSource("savedByPeople")
    void aFileAsPeopleSaveItReadsLikeTheCleanOne(String text) throws IOException {
        assertThat(read(text)).containsExactly(RUN);
    }

    @Test
    void pastedRunsReadAsSeveralEvenInDifferentDialects() throws IOException {
        Run other = Fixtures.run("new", 30);
        assertThat(read(decimalCommas(";") + "\nThe candidate\n\uFEFF" + reversed(SummaryWriter.write(List.of(other)))))
                .containsExactly(RUN, other);
    }

    @Test
    void aSheetFilteredDownToAnInactiveClocksourceSaysSo() throws IOException {
        Run filtered = read(CLEAN.replaceAll("(?m)^.*,kvm-clock,true,.*\n", "")).get(0);
        assertThat(filtered.active().name()).isEqualTo("tsc");
        assertThat(filtered.warnings()).containsExactly(new Warning.NotTheActiveClocksource("tsc"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "0.1"})
    void theFastestCostStandsWhateverItsErrorHolds(String error) throws IOException {
        String csv =
                "run,clocksource,benchmark,threads,ns_per_op,forks,quiet_ns,quiet_error\na,tsc,nanoTime,1,30,4,24,";

        assertThat(read(csv + error + "\n")
                        .get(0)
                        .active()
                        .rows()
                        .get(0)
                        .fastest()
                        .nanos())
                .isEqualTo(24);
    }

    static Stream<Arguments> broken() {
        String few = "run;clocksource;benchmark;threads;ns_per_op\n";
        return Stream.of(
                Arguments.of(CLEAN.substring(0, CLEAN.length() - 40), "line 11: the row stops after"),
                Arguments.of(CLEAN.substring(0, CLEAN.length() - 2), "line 11: format_version is empty"),
                Arguments.of(CLEAN + "a,\"cut", "line 12: a quoted cell"),
                Arguments.of(CLEAN.replace(",1\n", ",2\n"), "line 2: format version 2 is newer"),
                Arguments.of(CLEAN.replace("1234.5000", "12345000"), "line 2: ns_per_op lies outside"),
                Arguments.of(CLEAN.replace("1234.5000", "1234,5"), "line 2: the row has"),
                Arguments.of(CLEAN.replace("false", "true"), "exactly one clocksource"),
                Arguments.of(
                        few + "a;tsc;nanoTime;1;1,234\n",
                        "line 2: ns_per_op is '1,234', which could have decimals or thousands"),
                Arguments.of(few + "a;tsc;nanoTime;1;0\n", "line 2: ns_per_op is not above zero"),
                Arguments.of(few + "a;tsc;nanoTime;1;fast\n", "not a number"),
                Arguments.of(few + "a;tsc;nanoTime;1;25\na;tsc;nanoTime;1;26\n", "line 3: nanoTime appears twice"),
                Arguments.of(CLEAN.replace("1234.5000", "n/a"), "line 2: ns_per_op has no number"),
                Arguments.of(CLEAN.replace("syscall,", "syscall.,"), "line 2: read_path is 'syscall.'"),
                Arguments.of(
                        few.strip() + ";active;ratio\na;tsc;nanoTime;1;35;true;\na;kvm-clock;nanoTime;1;42;false;1\n",
                        "the ratio of nanoTime under kvm-clock was rounded"),
                Arguments.of(CLEAN + "b;x;hpet;true;nanoTime;1;900\n", "line 12: format_version is empty"),
                Arguments.of(few + "a;tsc;nanoTime;1;25\nb,hpet,Cart.add,1,900\n", "line 3: clocksource is empty"),
                Arguments.of(few + "a;tsc;Cart.add;1;25\n;;Cart.add;2;900\n", "line 3: run is empty"),
                Arguments.of(few + "a;tsc;nanoTime;1;25\n;;b;hpet;nanoTime;1\n", "line 3: the row has"),
                Arguments.of(few + "old;tsc;nanoTime;1;25\nnew;;nanoTime;1;900\n", "line 3: clocksource is empty"),
                Arguments.of(few + "abc;tsc;nanoTime;1;25\nab", "line 3: the row stops after"),
                Arguments.of(CLEAN + "20260102T030405Z-1,new,hp", "line 12: the row stops after"),
                Arguments.of("benchmark,ns_per_op\nnanoTime,25\n", "there is no run column"),
                Arguments.of(few, "no rows"),
                Arguments.of("a,b\n1,2\n", "no header"),
                Arguments.of("", "is empty"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("broken")
    void aBrokenFileIsRefusedWithItsPlaceAndCause(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("summary.csv", message);
    }

    @Test
    void aFileOverTheLimitIsRefusedUnread() throws IOException {
        try (RandomAccessFile huge =
                new RandomAccessFile(folder.resolve("huge.csv").toFile(), "rw")) {
            huge.setLength(TextFile.MAX_BYTES + 1L);
        }
        assertThat(Cli.refused("report", folder.resolve("huge.csv"))).contains("over 64 MB");
    }

    @Test
    void aFormulaIsDefusedAndANegativeNumberIsNot() {
        assertThat(new CsvWriter()
                        .row(List.of("=1+1", "-Xmx1g", "\uFF20x", "a;=1", -1.5))
                        .toString())
                .isEqualTo("\"'=1+1\",\"'-Xmx1g\",\"'\uFF20x\",\"a;=1\",-1.5000\n");
    }

    @Property(seed = "1")
    void whatIsWrittenReadsBackEqual(@ForAll("runs") List<Run> runs) {
        assertThat(SummaryReader.read("summary.csv", SummaryWriter.write(runs))).isEqualTo(runs);
    }

    @Provide
    Arbitrary<List<Run>> runs() {
        Arbitrary<String> text = Arbitraries.strings()
                .withChars("=+-@'\",;|\t\n ab1.ü\uFF1D<>")
                .ofMaxLength(12)
                .map(String::strip)
                .filter(word -> !word.isEmpty());
        Arbitrary<Estimate> cost =
                Arbitraries.doubles().between(0.01, 1e9).ofScale(4).map(Fixtures::around);
        Arbitrary<Row> row = Combinators.combine(
                        text,
                        Arbitraries.integers().between(1, 256),
                        cost.injectNull(0.2),
                        Arbitraries.integers()
                                .between(0, 99)
                                .map(n -> n == 0 ? OptionalInt.empty() : OptionalInt.of(n)),
                        cost.injectNull(0.5),
                        text)
                .as((benchmark, count, nanos, forkCount, ratio, note) ->
                        new Row(benchmark, count, nanos, forkCount, ratio, note, null, null, null));
        Arbitrary<List<Row>> rows = row.list().ofMinSize(1).ofMaxSize(4).uniqueElements(Row::benchmark);
        return Combinators.combine(text, text, text, rows, rows, Arbitraries.of(true, false))
                .as((id, label, cpu, active, other, complete) -> new Run(
                        id,
                        label,
                        "2026-01-02T03:04:05Z",
                        complete,
                        Host.UNKNOWN.with(Fact.CPU, cpu),
                        List.of(
                                new Clocksource("tsc", true, Probes.NONE, active),
                                new Clocksource("hpet", false, Probes.NONE, other)),
                        List.of(new Warning.Recorded(label)),
                        "",
                        List.of()))
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .uniqueElements(Run::id);
    }

    @Test
    void aLabelWhoseAccentIsComposedInOnlySomeRowsIsOneLabel() {
        String text =
                SummaryWriter.write(List.of(Fixtures.run("Z\u00fcrich", 25))).replaceFirst("\u00fc", "u\u0308");

        assertThat(SummaryReader.read("file", text)).hasSize(1);
    }
}
