package clockbench.result.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.cli.Main;
import clockbench.io.AtomicFile;
import clockbench.jvm.Jvm;
import clockbench.result.Row;
import clockbench.result.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResultFilesTest {
    @TempDir
    Path results;

    private final List<String> warnings = new ArrayList<>();

    private Path run(String name) {
        AtomicFile.write(results.resolve(name + "/summary.csv"), SummaryWriter.write(List.of(Fixtures.run(name, 25))));
        return results.resolve(name);
    }

    private Path stub() throws IOException {
        Path stub = Files.createDirectory(results.resolve("stub"));
        Files.copy(Fixtures.RESOURCES.resolve("format-1/host.json"), stub.resolve("host.json"));
        return stub;
    }

    @Test
    void aFolderOfRunFoldersGivesThemAllInOrder() throws IOException {
        run("week-2/b");
        run("a");
        run(".trash/c");
        Files.writeString(results.resolve("notes.txt"), "no run");
        assertThat(ResultFiles.read(List.of(results), warnings::add))
                .extracting(Run::label)
                .containsExactly("a", "week-2/b");
        assertThat(warnings).singleElement().asString().contains(".trash", "notes.txt");
    }

    @Test
    void aSummaryAtTheTopHidesNothingUnderItHoweverDeepOrLoose() {
        AtomicFile.write(results.resolve("summary.csv"), SummaryWriter.write(List.of(Fixtures.run("top", 25))));
        run("a/b/c/d/e");
        Fixtures.save(results.resolve("a"), Fixtures.run("loose", 25));

        assertThat(ResultFiles.read(List.of(results), warnings::add))
                .extracting(Run::label)
                .containsExactly("top", "a/b/c/d/e", "loose");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aDamagedResultInAFolderIsRefusedRatherThanSkipped() throws IOException {
        run("a");
        Files.writeString(results.resolve("cut.csv"), "run,clocksource,benchmark,threads,ns_per_op\nr,tsc,nano");

        assertThatThrownBy(() -> ResultFiles.find(List.of(results))).hasMessageContainingAll("cut.csv", "truncated");
    }

    @ParameterizedTest
    @CsvSource({"Set, 'suite: List.add Set.add'", "List, 'one: add, two: add'"})
    void jmhFilesInOneFolderAreOneRunUnlessTheyShareABenchmark(String secondClass, String runs) {
        String csv =
                "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%%),Unit\nshop.%s.add,avgt,1,5,20.5,0.5,ns/op\n";
        AtomicFile.write(results.resolve("suite/one.csv"), csv.formatted("List"));
        AtomicFile.write(results.resolve("suite/two.csv"), csv.formatted(secondClass));

        assertThat(ResultFiles.find(List.of(results)).runs().stream()
                        .map(run -> run.label() + ": "
                                + run.active().rows().stream()
                                        .map(Row::benchmark)
                                        .collect(Collectors.joining(" ")))
                        .collect(Collectors.joining(", ")))
                .isEqualTo(runs);
    }

    @Test
    void aStubAmongOthersIsSkippedWithAWarning() throws IOException {
        for (List<Path> named : List.of(List.of(stub(), run("a")), List.of(results))) {
            warnings.clear();
            assertThat(ResultFiles.read(named, warnings::add))
                    .extracting(Run::label)
                    .containsExactly("a");
            assertThat(warnings).singleElement().asString().contains("stub", "no samples");
        }
    }

    @Test
    void aStubAloneIsAnError() throws IOException {
        Path stub = stub();
        assertThatThrownBy(() -> ResultFiles.read(List.of(stub), warnings::add)).hasMessageContaining("no samples");
        assertThat(warnings).isEmpty();
    }

    @Test
    @Tag("process")
    void aDashIsStandardInput() {
        Ended ended = Ended.process(
                Map.of(),
                "sh",
                "-c",
                "cat \"$1\" | \"$2\" -cp \"$3\" " + Main.class.getName() + " report - --format csv",
                "sh",
                Fixtures.RESOURCES.resolve("jmh/jmh-console-table.txt"),
                Jvm.current().executable(),
                System.getProperty("java.class.path"));
        assertThat(ended.ok()).contains(",standard input,", ",throughJna,1,4028.0000,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026-01-02 03:04:05Z", "2026-01-02T08:34:05+05:30", "2026-01-01T22:04:05-0500"})
    void aStartInAnyOffsetIsTheSameStart(String spelling) {
        List<Run> runs = List.of(Fixtures.run("a", 25));
        String csv = SummaryWriter.write(runs).replace("2026-01-02T03:04:05Z", spelling);
        assertThat(SummaryReader.read("a.csv", csv)).isEqualTo(runs);
    }

    @Test
    void aRatioBetweenJvmsThatWasRoundedIsRefused() {
        String csv = """
                run,clocksource,benchmark,threads,ns_per_op,jvm_base,jvm_ratio
                old,tsc,nanoTime,1,25,,
                new,tsc,nanoTime,1,30,old,1
                """;
        assertThatThrownBy(() -> SummaryReader.read("a.csv", csv)).hasMessageContainingAll("jvm_ratio", "rounded");
    }

    @Test
    void oneIdWithTwoLabelsIsRefusedByName() {
        String csv = SummaryWriter.write(List.of(Fixtures.run("old", 25))).replaceFirst(",old,", ",new,");
        assertThatThrownBy(() -> SummaryReader.read("a.csv", csv)).hasMessageContainingAll("line 3", "'new'", "'old'");
    }

    @Test
    void whatAFolderIgnoresIsLeftOutInSilenceUnlessItIsAskedFor() throws IOException {
        Path ours = Path.of("../../results");
        Files.copy(ours.resolve(".clockbenchignore"), results.resolve(".clockbenchignore"));
        Path readme = Files.copy(ours.resolve("README.md"), results.resolve("README.md"));
        Path reference = run("reference");
        assertThatThrownBy(() -> labels(readme, reference)).hasMessageContaining("no run of yours");
        Path mine = run("mine");

        assertThat(labels(results)).containsExactly("mine");
        assertThat(labels(readme, mine, reference)).containsExactly("mine");
        assertThat(labels(reference, mine)).containsExactly("reference", "mine");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aRunsCostsAreNoResultButASummaryOfThatNameIs() throws IOException {
        Path costs =
                Files.writeString(run("a").resolve("costs.csv"), "label,benchmark,threads,cost_ns\na,nanoTime,1,25\n");
        Files.move(Fixtures.save(results, Fixtures.run("b", 25)), results.resolve("costs.csv"));

        assertThat(labels(results)).containsExactly("a", "b");
        assertThat(warnings).isEmpty();
        assertThatThrownBy(() -> labels(costs)).hasMessageContainingAll("is a costs.csv", "summary.csv");
    }

    private List<String> labels(Path... paths) {
        return ResultFiles.read(List.of(paths), warnings::add).stream()
                .map(Run::label)
                .toList();
    }
}
