package clockbench.result.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Fixtures;
import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.result.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs as kubectl gives them, whole and cut. */
class PodLogTest {
    private static final String TIME = "2026-01-02T03:04:05.123456789Z ";
    private static final Run A = on("node-a", 25);
    private static final Run B = on("node-b", 600);

    private static Run on(String node, double nanos) {
        return Fixtures.run(
                "pool, \"new\"",
                Fixtures.INVARIANT_GUEST.with(Fact.NODE, node),
                Fixtures.clocksource("tsc", nanos, Double.NaN));
    }

    /** In {@code added}, POD stands for the pod's name. */
    private static List<String> log(Run run, String added) {
        String node = run.host().get(Fact.NODE);
        return Stream.of(
                        LogMark.start(run.id(), node),
                        "Round 1 of 4: about 9 s left",
                        "Warning: The machine was busy, so \"stop it.",
                        LogMark.summary(List.of(run)),
                        SummaryWriter.write(List.of(run)),
                        LogMark.end(List.of(run)))
                .flatMap(String::lines)
                .map(line -> added.replace("POD", "job-" + node) + line)
                .toList();
    }

    private static List<Run> read(List<String> lines) {
        JobMarks jobs = new JobMarks();
        List<Run> runs = ResultText.parse("pool.log", String.join("\n", lines) + "\n", jobs, file -> {});
        jobs.requireEveryPod();
        return runs;
    }

    private static List<String> joined(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static void assertRefused(List<String> lines, String... words) {
        assertThatThrownBy(() -> read(lines), String.join("\n", lines))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(words);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", TIME, "[pod/POD/clockbench] ", "[pod/POD/clockbench] 2026-01-02T04:04:05.1+01:00 "})
    void podsReadAlikeOneAfterAnotherOrInterleaved(String added) {
        List<String> a = log(A, added);
        List<String> b = log(B, added);

        assertThat(read(joined(a, b))).containsExactly(A, B);
        assertThat(read(IntStream.range(0, a.size())
                        .boxed()
                        .flatMap(i -> Stream.of(a.get(i), b.get(i)))
                        .toList()))
                .containsExactly(A, B);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[pod/POD/clockbench] " + TIME})
    void noPartOfAPodsLogPassesForTheWholeOfIt(String added) {
        List<String> b = log(B, added);
        for (int from = 0; from < b.size(); from++) {
            for (int to = from + 1; to <= b.size(); to++) {
                List<String> part = b.subList(from, to);
                // A header with some rows and nothing else is a filtered summary.
                boolean tableAlone = from == 4 && to < b.size();
                if (to - from < b.size() && !tableAlone) {
                    assertRefused(part, "pool.log");
                }
                // Nothing shows whose a line of progress is, if it has no prefix.
                if (to - from < b.size()
                        && !(added.isEmpty() && from > 0 && to < 4)
                        && !(from == 4 && to == 5 && added.isEmpty())) {
                    assertRefused(joined(log(A, added), part), "pool.log", added.isEmpty() ? B.id() : "job-node-b");
                }
            }
        }
    }

    @Test
    void aLogCutWithinALineIsRefused() {
        String whole = String.join("\n", log(A, "[pod/POD/clockbench] "));
        int firstLine = whole.indexOf("Start");
        for (int cut = firstLine + 1; cut < whole.length(); cut += 37) {
            assertRefused(List.of(whole.substring(0, cut)), "pool.log");
            assertRefused(List.of(whole.substring(cut)), "pool.log");
        }
    }

    @Test
    void aLostRowIsCounted() {
        List<String> lines = new ArrayList<>(log(A, ""));
        lines.remove(6);

        assertRefused(lines, "on node-a has 4 of its 5 rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {TIME, "[pod/POD/clockbench] "})
    void aLogWithoutItsMarksCannotShowThatNoRowIsLost(String added) {
        List<String> table = log(A, added).subList(4, 9);

        assertRefused(table, "has no start", "unfiltered");
    }

    private static List<String> ofAJob(Run run, int index, int pods, String added) {
        String mark = JobMarks.ofThisPod(Map.of(
                        "CLOCKBENCH_JOB",
                        "job-x",
                        "CLOCKBENCH_JOB_PODS",
                        "" + pods,
                        "JOB_COMPLETION_INDEX",
                        "" + index))
                .orElseThrow();
        return joined(log(run, added), List.of(added.replace("POD", "job-" + run.node()) + mark));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[pod/POD/clockbench] " + TIME})
    void aPodThatNeverReportedIsNamed(String added) {
        assertThat(read(joined(ofAJob(A, 0, 2, added), ofAJob(B, 1, 2, added)))).containsExactly(A, B);
        assertRefused(
                joined(ofAJob(A, 0, 3, added), ofAJob(B, 1, 3, added)), "1 of the 3 pods of Job job-x", "index 2");
        assertRefused(joined(ofAJob(A, 1, 2, added), ofAJob(B, 1, 2, added)), "index 0");
        assertRefused(joined(ofAJob(A, 0, 1, added), ofAJob(B, 1, 1, added)), "CLOCKBENCH_JOB_PODS");
    }

    @Test
    void theApiServersCountWinsAndShowsAJobWithNoLogAtAll() {
        String added = "[pod/POD/clockbench] ";
        List<String> pods = joined(ofAJob(A, 0, 3, added), ofAJob(B, 1, 3, added));

        assertThat(read(joined(pods, List.of("Job job-x has 2 pods.")))).containsExactly(A, B);
        assertRefused(joined(List.of("Job job-x has 5 pods."), pods), "3 of the 5 pods", "index 2, 3 and 4");
        assertRefused(joined(pods, List.of("Job job-x has 2 pods.", "Job job-y has 3 pods.")), "pods of Job job-y");
        assertThat(JobMarks.ofThisPod(Map.of("JOB_COMPLETION_INDEX", "0"))).isEmpty();
    }

    @Test
    void podsAreCountedOverAllTheFilesOfAFolder(@TempDir Path folder) throws IOException {
        Files.write(folder.resolve("a.log"), ofAJob(A, 0, 2, ""));
        assertThatThrownBy(() -> ResultFiles.find(List.of(folder))).hasMessageContaining("1 of the 2 pods");

        Files.write(folder.resolve("b.log"), ofAJob(B, 1, 2, ""));
        assertThat(ResultFiles.find(List.of(folder)).runs()).containsExactly(A, B);

        Files.write(folder.resolve("none-started.log"), List.of("Job job-y has 3 pods."));
        assertThatThrownBy(() -> ResultFiles.find(List.of(folder)))
                .hasMessageContaining("none-started.log holds no result");
    }

    @Test
    void theTwoStreamsMayBeLoggedInEitherOrder() {
        List<String> lines = new ArrayList<>(log(A, TIME));
        Collections.rotate(lines.subList(2, lines.size()), -2);

        assertThat(read(lines)).containsExactly(A);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[pod/POD/clockbench] "})
    void aPodWithNoResultIsNamedWithItsError(String added) {
        assertRefused(joined(log(B, added).subList(0, 2), log(A, added)), "on node-b has no result", "--tail=-1");
        assertRefused(joined(log(A, added), List.of(added + "clockbench: out of memory")), "failed", "out of memory");
    }

    @Test
    void whatKubectlSaysItselfIsPassedOver() {
        assertThat(read(joined(List.of("$ kubectl logs -l job-name=a", ""), log(A, "[pod/POD/clockbench] "))))
                .containsExactly(A);
    }

    @Test
    void aFilteredSummaryIsNoLog() {
        assertThat(read(log(A, "").subList(4, 6)))
                .singleElement()
                .satisfies(run -> assertThat(run.active().rows()).hasSize(1));
    }
}
