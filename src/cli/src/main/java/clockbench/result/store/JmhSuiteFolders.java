package clockbench.result.store;

import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.io.TextFile;
import clockbench.result.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Large JMH suites keep a result file for each class. Those in one folder are one run, named after the folder. */
final class JmhSuiteFolders {
    private JmhSuiteFolders() {}

    /** Takes each file's runs. Files that share a benchmark are of different runs, and stay apart. */
    static List<Run> joined(Map<Path, List<Run>> files) {
        List<Run> runs = new ArrayList<>();
        Map<Path, Map<Path, Run>> byFolder = new LinkedHashMap<>();
        files.forEach((file, held) -> {
            if (held.size() == 1 && held.get(0).isPlainJmh()) {
                byFolder.computeIfAbsent(
                                file.toAbsolutePath().normalize().resolveSibling(""), folder -> new LinkedHashMap<>())
                        .put(file, held.get(0));
            } else {
                runs.addAll(held);
            }
        });
        byFolder.forEach((folder, parts) ->
                runs.addAll(asOne(folder, parts).map(List::of).orElse(List.copyOf(parts.values()))));
        return runs;
    }

    /** They are read again as one text, since a row's short name depends on all the others. */
    private static Optional<Run> asOne(Path folder, Map<Path, Run> parts) {
        if (parts.size() == 1
                || parts.values().stream()
                                .map(run -> run.host().get(Fact.JDK))
                                .distinct()
                                .count()
                        > 1) {
            return Optional.empty();
        }
        List<String> texts =
                parts.keySet().stream().map(TextFile::read).map(String::strip).toList();
        String text = texts.stream().allMatch(part -> part.startsWith("[") && part.endsWith("]"))
                ? texts.stream()
                        .map(part -> part.substring(1, part.length() - 1))
                        .collect(Collectors.joining(",", "[", "]"))
                : String.join("\n", texts) + "\n";
        int rows = parts.values().stream()
                .mapToInt(run -> run.active().rows().size())
                .sum();
        try {
            return ResultText.parse(folder.toString(), String.valueOf(folder.getFileName()), text, new JobMarks())
                    .stream()
                    .findFirst()
                    .filter(run -> run.active().rows().size() == rows);
        } catch (BadInputException twiceOrMixed) {
            return Optional.empty();
        }
    }
}
