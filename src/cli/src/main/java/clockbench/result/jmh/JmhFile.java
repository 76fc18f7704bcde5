package clockbench.result.jmh;

import clockbench.error.BadInputException;
import clockbench.result.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The results in one file of plain JMH's, which may be a whole run, one module of a run, or one round of it. */
public final class JmhFile {
    private final String jdk;
    private final List<JmhScore> scores;

    /** Refuses a file without results; {@code origin} names it in the message. */
    JmhFile(String origin, String jdk, List<JmhScore> scores) {
        if (scores.isEmpty()) {
            throw new BadInputException(
                    origin + " holds no benchmark result; run JMH with -foe true to see why its benchmarks failed");
        }
        this.jdk = jdk;
        this.scores = scores;
    }

    /**
     * Returns one run for each JDK among the files, with all their rows. The forks of a row that several files have are
     * put together, but a second copy of a file adds none.
     */
    public static List<Run> pooled(String label, List<JmhFile> files) {
        Map<String, Map<List<Object>, List<JmhScore>>> byJdk = new LinkedHashMap<>();
        Set<String> ids = new HashSet<>();
        for (JmhFile file : files) {
            // Making a run of each file refuses one that has a row twice, which pooling would hide.
            String id = PlainJmhRun.of(label, file.jdk, file.scores).id();
            if (ids.add(id + file.jdk + file.scores.get(0).subject().identity())) {
                Map<List<Object>, List<JmhScore>> rows = byJdk.computeIfAbsent(file.jdk, key -> new LinkedHashMap<>());
                file.scores.forEach(
                        score -> rows.computeIfAbsent(score.subject().identity(), key -> new ArrayList<>())
                                .add(score));
            }
        }
        return byJdk.entrySet().stream()
                .map(jdk -> PlainJmhRun.of(
                        label,
                        jdk.getKey(),
                        jdk.getValue().values().stream().map(JmhFile::pooled).toList()))
                .toList();
    }

    private static JmhScore pooled(List<JmhScore> repeats) {
        int batchSize = repeats.get(0).subject().benchmark().batchSize();
        for (JmhScore repeat : repeats) {
            if (repeat.subject().benchmark().batchSize() != batchSize) {
                throw new BadInputException(repeat.place() + " cannot be pooled with "
                        + repeats.get(0).place() + ", since their batch sizes differ; leave one of the files out");
            }
        }
        return JmhScore.pooled(repeats);
    }

    /**
     * Tells whether files can be the parts of one run. No two may have the same row. A benchmark may have its rows in
     * several files of one folder, as for several thread counts, but in another folder it belongs to another run.
     *
     * @param folders the files of each folder
     */
    public static boolean shareNoBenchmark(List<List<JmhFile>> folders) {
        // A printed table has no packages, so beside one, the class and method must tell benchmarks apart.
        boolean namesAreFull = folders.stream()
                .flatMap(List::stream)
                .flatMap(file -> file.scores.stream())
                .allMatch(score -> score.subject().benchmark().nameIsFull());
        Map<String, Integer> folderOfName = new HashMap<>();
        Map<List<Object>, JmhFile> fileOfRow = new HashMap<>();
        for (int folder = 0; folder < folders.size(); folder++) {
            for (JmhFile file : folders.get(folder)) {
                for (JmhScore score : file.scores) {
                    JmhBenchmark benchmark = score.subject().benchmark();
                    String name = namesAreFull ? benchmark.name() : RowNames.tail(benchmark.name(), 2);
                    List<Object> row = List.of(
                            name,
                            RowNames.parameters(benchmark.parameters()),
                            benchmark.mode(),
                            namesAreFull ? score.subject().threads() : 0);
                    if (Objects.requireNonNullElse(folderOfName.putIfAbsent(name, folder), folder) != folder
                            || !Objects.requireNonNullElse(fileOfRow.putIfAbsent(row, file), file)
                                    .equals(file)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
