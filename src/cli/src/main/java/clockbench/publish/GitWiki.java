package clockbench.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.document.Block;
import clockbench.document.Document;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import clockbench.io.Child;
import clockbench.io.Scratch;
import clockbench.io.TextFile;
import clockbench.publish.merge.MergedRuns;
import clockbench.publish.merge.Publication;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A GitHub or GitLab wiki: the page, its CSV and its chart, in one commit on the remote's default branch. */
public final class GitWiki implements Wiki {
    /** Only in a line of git's own form: a server's banner may say anything. */
    private static final Pattern LOST_THE_RACE = Pattern.compile(
            "(?m)^( ! \\[|(remote: )?error: ).*(fetch first"
                    + "|non-fast-forward\\)|cannot lock ref|failed to update ref|incorrect old value|reference already exists)");

    private static final Pattern FILE_NAME = Pattern.compile("[^.\\\\:*?\"<>|][^\\\\:*?\"<>|]*");
    private static final int LONGEST_NAME = 240;

    /** The text of a file that is to go, such as a chart that the page no longer shows. */
    private static final String REMOVED = "";

    private final String url;
    private final String name;
    private final Credentials credentials;
    private final Git git;
    private final Path clone;

    /** A slash in the title makes a folder. */
    public GitWiki(String url, String title, Credentials credentials) {
        Credentials.requireNoneIn(url);
        if (!Stream.of(title.split("/", -1)).allMatch(FILE_NAME.asMatchPredicate())
                || title.getBytes(UTF_8).length > LONGEST_NAME) {
            throw new BadInputException("--page becomes a file name, with / between folders, so no part may be empty,"
                    + " start with a dot or hold any of \\ : * ? \" < > |, and the whole not be over " + LONGEST_NAME
                    + " bytes; choose another title");
        }
        this.url = url;
        this.name = title.replace(' ', '-');
        this.credentials = credentials;
        git = new Git(credentials);
        clone = git.scratch().resolve("wiki");
    }

    @Override
    public Update prepare(Publication publication) {
        Scratch.delete(clone);
        Child.Ended cloned = git.run("clone", "--quiet", "--depth=1", "--origin=origin", "--", url, clone.toString());
        if (cloned.status() != 0) {
            throw new WorkFailedException("cannot clone the wiki: " + credentials.quote(cloned.output())
                    + "; check --url and " + Credentials.TOKEN
                    + ". A GitHub wiki exists only once its first page has been made on the site");
        }
        requireFolders();
        CommentedPage page = new CommentedPage(name + ".md", stored(name + ".md"));
        MergedRuns merged = MergedRuns.of(page.with("the wiki's " + name + ".csv", stored(name + ".csv")), publication);
        Document report = merged.report();
        Map<String, String> files = new TreeMap<>(Map.of(name + ".csv", merged.csv()));
        List<Block> attachments = new ArrayList<>();
        ourCharts().forEach(file -> files.put(file, REMOVED));
        report.mainChartSvg().ifPresent(svg -> {
            String file = chartFile();
            files.put(file, ChartFile.sealed(svg));
            attachments.add(new Block.Attachment("Cost of a read", link(url, file), true));
        });
        attachments.add(new Block.Attachment(MergedRuns.CSV_TITLE, link(url, name + ".csv"), false));
        files.put(
                page.name(),
                page.rewritten(Markup.markdown().render(report.withOpening(attachments)), merged.settings()));
        files.entrySet().removeIf(file -> file.getValue().equals(stored(file.getKey())));
        files.replaceAll(this::inItsOwnStyle);
        files.forEach((file, text) -> MergedRuns.requireAtMost(TextFile.MAX_BYTES, file, text, MergedRuns.UNREADABLE));
        return new Update(files, () -> push(files, merged.summary()));
    }

    private void requireFolders() {
        for (int slash = name.indexOf('/'); slash > 0; slash = name.indexOf('/', slash + 1)) {
            if (Files.isRegularFile(clone.resolve(name.substring(0, slash)))) {
                throw new BadInputException("the wiki's " + name.substring(0, slash)
                        + " is a file, where --page needs a folder; choose another title");
            }
        }
    }

    /** GitHub shows every page at the top of its wiki, and GitLab in the page's own folder. */
    static String link(String url, String file) {
        String path = url.matches("(?i)(.*[/@])?github\\.com[/:].*") ? file : file.substring(file.lastIndexOf('/') + 1);
        return URLEncoder.encode(path, UTF_8).replace("%2F", "/");
    }

    /** Returns the chart's names that are free, or hold an earlier chart of ours. */
    private Stream<String> ourCharts() {
        return Stream.of(name + ".svg", name + "-chart.svg")
                .filter(file -> !Files.exists(clone.resolve(file))
                        || ChartFile.isOurs(raw(file).replace("\r\n", "\n")));
    }

    private String chartFile() {
        return ourCharts()
                .findFirst()
                .orElseThrow(() -> new BadInputException("the wiki's " + name + ".svg and " + name
                        + "-chart.svg are somebody's own pictures; rename one, to make room for the chart"));
    }

    /** Line ends are the wiki's business: its attributes may turn ours into others at every checkout. */
    private String stored(String file) {
        return Files.exists(clone.resolve(file))
                ? TextFile.read(clone.resolve(file)).replace("\r\n", "\n")
                : "";
    }

    /** Keeps a file's line ends, and the mark by which a spreadsheet knows UTF-8. */
    private String inItsOwnStyle(String file, String text) {
        String old = raw(file);
        return (old.startsWith("\uFEFF") ? "\uFEFF" : "") + (old.contains("\r\n") ? text.replace("\n", "\r\n") : text);
    }

    private String raw(String file) {
        try {
            return Files.isRegularFile(clone.resolve(file))
                    ? new String(Files.readAllBytes(clone.resolve(file)), UTF_8)
                    : "";
        } catch (IOException e) {
            throw new WorkFailedException("cannot read the wiki's " + file + ": " + Causes.of(e), e);
        }
    }

    private void push(Map<String, String> files, String summary) {
        String folder = clone.toString();
        files.forEach((file, text) -> {
            if (text.equals(REMOVED)) {
                require(git.run("-C", folder, "rm", "--quiet", "--force", "--", file));
            } else {
                git.write(clone.resolve(file), text);
                require(git.run("-C", folder, "add", "--force", "--", file));
            }
        });
        Path message = git.scratch().resolve("message").toAbsolutePath();
        git.write(message, summary + "\n");
        for (String[] identity : new String[][] {{"user.name", "clockbench"}, {"user.email", "clockbench@localhost"}}) {
            if (git.run("-C", folder, "config", identity[0]).status() != 0) {
                require(git.run("-C", folder, "config", identity[0], identity[1]));
            }
        }
        require(git.run("-C", folder, "commit", "--quiet", "--file", message.toString()));
        Child.Ended pushed = git.run("-C", folder, "push", "--quiet", "origin", "HEAD");
        if (pushed.status() != 0 && LOST_THE_RACE.matcher(pushed.output()).find()) {
            throw new ConflictException("other pushes kept arriving first");
        }
        if (pushed.status() != 0) {
            throw new WorkFailedException("the wiki rejected the push: "
                    + credentials.quote(pushed.output().replace(url, "the wiki")) + "; check that the user or "
                    + Credentials.TOKEN + " may write to it (GitLab needs the Developer role)");
        }
    }

    private void require(Child.Ended result) {
        if (result.status() != 0) {
            throw new WorkFailedException(
                    "git could not commit: " + credentials.quote(result.output()) + "; check your git configuration");
        }
    }

    @Override
    public boolean isAtomic() {
        return true;
    }

    @Override
    public void close() {
        git.close();
    }
}
