package clockbench.result.store;

import clockbench.error.BadInputException;
import clockbench.result.Labels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The lines by which a log shows that every pod of a Kubernetes Job reported. Each pod prints its index and the count
 * that its manifest gave it. The manual's command adds the API server's count, which also shows a Job with no log at all.
 */
public final class JobMarks {
    private static final Pattern LINE = Pattern.compile(
            "Job (?<job>\\S+) has (?<pods>\\d{1,6}) pods(?:, and this one's index is (?<index>\\d{1,6}))?\\.\\h*");
    private static final int MOST_NAMED = 12;

    private final Set<String> origins = new LinkedHashSet<>();
    private final List<String> lines = new ArrayList<>();

    /** Gathers the marks of all that one command reads, since each pod's log may be a file of its own. */
    JobMarks() {}

    /** Returns the line that a pod prints about itself, or nothing outside clockbench's Job. */
    public static Optional<String> ofThisPod(Map<String, String> environment) {
        return Optional.ofNullable(environment.get("CLOCKBENCH_JOB"))
                .map(job -> "Job " + job + " has " + environment.get("CLOCKBENCH_JOB_PODS")
                        + " pods, and this one's index is " + environment.get("JOB_COMPLETION_INDEX") + ".")
                .filter(JobMarks::isOne);
    }

    static boolean isOne(String line) {
        return LINE.matcher(line).matches();
    }

    void add(String origin, String line) {
        origins.add(origin);
        lines.add(line);
    }

    void requireEveryPod() {
        String origin = origins.size() == 1 ? origins.iterator().next() : "the set of " + origins.size() + " logs";
        Map<String, Integer> counts = new LinkedHashMap<>();
        Map<String, TreeSet<Integer>> reported = new HashMap<>();
        for (Matcher mark :
                lines.stream().map(LINE::matcher).filter(Matcher::matches).toList()) {
            int pods = Integer.parseInt(mark.group("pods"));
            if (mark.group("index") == null) {
                counts.put(mark.group("job"), pods);
            } else {
                counts.putIfAbsent(mark.group("job"), pods);
                reported.computeIfAbsent(mark.group("job"), job -> new TreeSet<>())
                        .add(Integer.parseInt(mark.group("index")));
            }
        }
        counts.forEach((job, pods) -> require(origin, job, pods, reported.getOrDefault(job, new TreeSet<>())));
    }

    private static void require(String origin, String job, int pods, NavigableSet<Integer> reported) {
        String wayOut = ". To read the log as it is, delete its lines that say 'Job " + job + " has'";
        if (reported.ceiling(pods) != null) {
            throw new BadInputException(origin + " cannot show that every pod reported: Job " + job + " has more than"
                    + " the " + pods + " that it states; in job.yaml, make CLOCKBENCH_JOB_PODS equal to completions"
                    + wayOut);
        }
        List<String> missing = IntStream.range(0, pods)
                .filter(index -> !reported.contains(index))
                .mapToObj(Integer::toString)
                .toList();
        if (!missing.isEmpty()) {
            throw new BadInputException(origin + " lacks " + missing.size() + " of the " + pods + " pods of Job " + job
                    + " (index " + Labels.listed(missing, MOST_NAMED) + "), so a slow node could go unseen; kubectl"
                    + " describe job " + job + " says why. Wait for it or run it again, and fetch the logs again"
                    + wayOut);
        }
    }
}
