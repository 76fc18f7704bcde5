package clockbench.result.store;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.io.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a path that a user names holds. Everything in a folder is in one of these lists, belongs to a run folder that is,
 * or is listed in its {@code .clockbenchignore}.
 *
 * @param runs the run folders, in the order of their names; or else the path itself
 * @param loose files that may be results
 * @param others files that cannot be, and folders that were not searched
 */
public record RunFolders(List<Path> runs, List<Path> loose, List<Path> others) {
    /** The names of the files that a gate leaves beside its runs. */
    public static final String GATE_JUNIT = "TEST-clockbench.xml";

    public static final String GATE_MARKDOWN = "summary.md";

    public static final String GATE_LAST = ".last-measurement";

    /** Lists, one to a line, the names in its folder that are no results of the user's. */
    private static final String IGNORE_FILE = ".clockbenchignore";

    /** The search stops at this depth, in case symbolic links lead in a circle. */
    private static final int DEEPEST = 12;
    /** The search gives up after this many files, so that naming a home folder by mistake fails quickly. */
    private static final int MOST_ENTRIES = 100_000;

    private static final Pattern MAY_BE_RESULTS =
            Pattern.compile("(?i).*\\.([cst]|sc)sv|.*\\.(json|txt|log|out)|[^.]+");
    private static final Pattern MARKS_OF_RESULTS = Pattern.compile(
            "(?i)ns[ _-]per[ _-]op|\"(jmhVersion|primaryMetric)\"|# JMH version|benchmark.{0,500}score|about \\d+ s left|clockbench: |Job \\S+ has \\d+ pods");
    private static final int SNIFFED_BYTES = 1 << 20;
    private static final Pattern NOT_SEARCHED = Pattern.compile("\\..*|lost\\+found");
    /** What a run or a gate writes beside its results. */
    private static final Set<String> OURS = Set.of(
            "jmh",
            "probes",
            "report.md",
            "report.html",
            GATE_JUNIT,
            GATE_MARKDOWN,
            GATE_LAST,
            ".last-build",
            IGNORE_FILE);

    static RunFolders of(Path path) {
        RunFolders found = new RunFolders(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        if (Files.isDirectory(path)) {
            found.search(path, path, DEEPEST);
        }
        if (found.runs.isEmpty() && found.loose.isEmpty()) {
            found.runs.add(path);
        }
        return found;
    }

    /** Returns the run folders and the files that may be read for a path. */
    public static List<Path> expand(Path path) {
        RunFolders found = of(path);
        return Stream.concat(found.runs.stream(), found.loose.stream().filter(RunFolders::looksLikeResults))
                .toList();
    }

    /** Tells whether a file has the marks of a result. Such a file is read or refused, and never skipped as a note. */
    static boolean looksLikeResults(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return MARKS_OF_RESULTS
                    .matcher(new String(in.readNBytes(SNIFFED_BYTES), StandardCharsets.ISO_8859_1).replace("\0", ""))
                    .find();
        } catch (IOException e) {
            throw new BadInputException("cannot read " + file + ": " + Causes.of(e) + "; move it out of the folder");
        }
    }

    /** Tells whether a run claimed the folder, and ended before it had measured anything. */
    static boolean isStub(Path path) {
        RunFolder folder = new RunFolder(path);
        return Files.isDirectory(path)
                && !Files.exists(folder.summary())
                && !folder.hasSamples()
                && (wasClaimed(path) || entries(path).isEmpty());
    }

    private void search(Path named, Path folder, int depth) {
        boolean claimed = wasClaimed(folder);
        if (claimed) {
            runs.add(folder);
        }
        List<Path> data = new RunFolder(folder).dataFiles();
        List<Path> ignored = ignoredIn(folder);
        for (Path entry : entries(folder)) {
            String name = String.valueOf(entry.getFileName());
            boolean isFolder = Files.isDirectory(entry);
            boolean isCosts = !isFolder && entry.equals(new RunFolder(folder).costs()) && !looksLikeResults(entry);
            if (data.contains(entry)
                    || ignored.contains(entry)
                    || isCosts
                    || entry.equals(named.resolve(JarComparisonJson.FILE))
                    || (OURS.contains(name) && (claimed || !isFolder))) {
                continue;
            }
            if (NOT_SEARCHED.matcher(name).matches()
                    || (isFolder && depth == 0)
                    || name.equals(JarComparisonJson.FILE)) {
                others.add(entry);
            } else if (isFolder) {
                search(named, entry, depth - 1);
            } else {
                (Files.isRegularFile(entry) && MAY_BE_RESULTS.matcher(name).matches() ? loose : others).add(entry);
            }
            if (runs.size() + loose.size() + others.size() > MOST_ENTRIES) {
                throw new BadInputException(
                        named + " holds over " + MOST_ENTRIES + " files; name the folder that has the runs");
            }
        }
    }

    /**
     * Drops the paths that a folder's ignore file lists, if every one of them was named. That happens when a shell expands
     * {@code results/*}, and not when a user asks for one of them.
     */
    static List<Path> withoutIgnored(List<Path> named) {
        List<Path> kept = new ArrayList<>(named);
        named.stream()
                .map(path -> path.resolveSibling(""))
                .distinct()
                .map(RunFolders::ignoredIn)
                .filter(ignored -> ignored.size() > 1 && named.containsAll(ignored))
                .forEach(kept::removeAll);
        if (kept.isEmpty()) {
            throw new BadInputException(
                    "there is no run of yours beside " + named.get(0) + "; make one with clockbench run");
        }
        return kept;
    }

    private static List<Path> ignoredIn(Path folder) {
        Path list = folder.resolve(IGNORE_FILE);
        if (!Files.isRegularFile(list)) {
            return List.of();
        }
        List<String> names = TextFile.read(list)
                .lines()
                .map(line -> line.strip().replaceFirst("/$", ""))
                .toList();
        return entries(folder).stream()
                .filter(entry -> names.contains(String.valueOf(entry.getFileName())))
                .toList();
    }

    private static boolean wasClaimed(Path path) {
        return new RunFolder(path).dataFiles().stream().anyMatch(Files::exists);
    }

    private static List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw new BadInputException("cannot list " + folder + ": " + Causes.of(e) + "; name each run's own folder");
        }
    }
}
