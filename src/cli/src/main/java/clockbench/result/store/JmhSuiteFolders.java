package clockbench.result.store;

import clockbench.io.TextFile;
import clockbench.result.Run;
import clockbench.result.jmh.JmhFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Joins plain JMH files into runs. A large suite keeps a file for each class or module, so the files under a folder are
 * one run if they share no benchmark. Where they do share one, each subfolder is looked at by itself.
 */
final class JmhSuiteFolders {
    /** The files by their absolute paths. */
    private final Map<Path, JmhFile> files = new LinkedHashMap<>();

    void add(Path path, JmhFile file) {
        files.put(path.toAbsolutePath().normalize(), file);
    }

    /** Returns the runs that the files make, each named after its folder, or its file if that is all there is. */
    List<Run> runs() {
        return files.isEmpty() ? List.of() : runs(List.copyOf(files.keySet()), commonFolder(files.keySet()));
    }

    /** Returns one run of all the files, or one for each JDK. */
    List<Run> pooled() {
        return files.size() < 2 ? runs() : asOneRun(List.copyOf(files.keySet()));
    }

    private List<Run> runs(List<Path> paths, Path folder) {
        if (paths.size() == 1) {
            // Builds give every result the same file name, and then only the folder tells the machine.
            String name = withoutExtension(paths.get(0));
            boolean nameIsShared = files.keySet().stream()
                    .anyMatch(other -> withoutExtension(other).equals(name) && !other.startsWith(folder));
            return JmhFile.pooled(nameIsShared ? String.valueOf(folder.getFileName()) : name, contents(paths));
        }
        if (JmhFile.shareNoBenchmark(grouped(paths, JmhSuiteFolders::folderOf).values().stream()
                .map(this::contents)
                .toList())) {
            return asOneRun(paths);
        }
        Map<Path, List<Path>> parts = grouped(
                paths,
                path -> folderOf(path).equals(folder)
                        ? folder
                        : folder.resolve(folder.relativize(path).getName(0)));
        List<Run> runs = new ArrayList<>();
        parts.forEach((part, held) -> {
            if (part.equals(folder) && parts.size() == 1) {
                held.forEach(path -> runs.addAll(runs(List.of(path), folder)));
            } else {
                runs.addAll(runs(held, part));
            }
        });
        return runs;
    }

    private List<Run> asOneRun(List<Path> paths) {
        String label = String.valueOf(commonFolder(paths).getFileName());
        List<Run> runs = JmhFile.pooled(label, contents(paths));
        // An id comes from the scores alone, as on the pages of earlier releases. Those joined no modules, so a tree of
        // modules can have its name in its id, and two trees with equal scores are still two machines.
        return grouped(paths, JmhSuiteFolders::folderOf).size() == 1
                ? runs
                : runs.stream()
                        .map(run -> run.withId(run.id() + "-" + TextFile.digest(label)))
                        .toList();
    }

    private List<JmhFile> contents(List<Path> paths) {
        return paths.stream().map(files::get).toList();
    }

    private static Map<Path, List<Path>> grouped(List<Path> paths, Function<Path, Path> key) {
        return paths.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    private static Path commonFolder(Collection<Path> paths) {
        Path folder = folderOf(paths.iterator().next());
        for (Path path : paths) {
            while (!path.startsWith(folder) && folder.getParent() != null) {
                folder = folderOf(folder);
            }
        }
        return folder;
    }

    private static String withoutExtension(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    private static Path folderOf(Path path) {
        return Objects.requireNonNullElse(path.getParent(), path);
    }
}
