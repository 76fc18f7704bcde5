package clockbench.fleet;

import clockbench.host.Fact;
import clockbench.jvm.Redaction;
import clockbench.result.Run;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One machine with one JVM, over time.
 *
 * @param name empty for the runs that name no node
 * @param runs oldest first; never empty
 * @param inherited the runs of a JVM that this one took over from, oldest first
 * @param neverBare whether the machine was measured only under the preload library
 */
public record Node(String name, List<DatedRun> runs, List<DatedRun> inherited, boolean neverBare) {
    public static final String NAMESAKES =
            "Runs of one name that may have overlapped in time, or had other options, count as separate machines; delete any that is out of date.";

    public static final String NEVER_BARE =
            "It was measured only with the preload library, which does not show the machine itself; add a run without it.";

    /** Returns the runs that no other is known to have followed. Runs that overlap are of two machines with one name. */
    public List<DatedRun> current() {
        Optional<DatedRun> last =
                runs.stream().filter(run -> run.time() != null).max(DatedRun.BY_TIME);
        return runs.stream()
                .filter(run -> last.filter(run::endedBefore).isEmpty() || hasLostItsOptions(run.run()))
                .toList();
    }

    /** Releases that recorded no version told JVMs apart by values that are now hidden, so no run is known to be its like. */
    private static boolean hasLostItsOptions(Run run) {
        return run.host().get(Fact.TOOL_VERSION).isEmpty()
                && run.host().get(Fact.JVM_ARGS).contains(Redaction.HIDDEN);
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
