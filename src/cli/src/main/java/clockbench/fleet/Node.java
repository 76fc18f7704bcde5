package clockbench.fleet;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One machine with one JVM, over time.
 *
 * @param name empty for the runs that name no node
 * @param runs oldest first; never empty
 * @param inherited the runs of a JVM that this one took over from, oldest first
 */
public record Node(String name, List<DatedRun> runs, List<DatedRun> inherited) {
    public static final String NAMESAKES =
            "Runs of one name that may have overlapped in time count as separate machines; delete any that is out of date.";

    /** Returns the runs that no other is known to have followed. Runs that overlap are of two machines with one name. */
    public List<DatedRun> current() {
        Optional<DatedRun> last =
                runs.stream().filter(run -> run.time() != null).max(DatedRun.BY_TIME);
        return runs.stream()
                .filter(run -> last.filter(run::endedBefore).isEmpty())
                .toList();
    }

    /** Returns at most so many of the runs before this one, a predecessor's included, oldest first. */
    public List<DatedRun> before(DatedRun latest, int count) {
        List<DatedRun> earlier = Stream.concat(
                        inherited.stream(),
                        besides(latest).stream()
                                .filter(run -> run.time() == null || latest.time() == null || run.endedBefore(latest)))
                .toList();
        return earlier.subList(Math.max(0, earlier.size() - count), earlier.size());
    }

    /** Returns the node's history, oldest first. */
    public List<DatedRun> besides(DatedRun latest) {
        return runs.stream()
                .filter(run -> !run.run().id().equals(latest.run().id()))
                .toList();
    }
}
