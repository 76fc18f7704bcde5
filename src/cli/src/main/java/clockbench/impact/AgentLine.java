package clockbench.impact;

import clockbench.impact.share.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Options for the agent that would move most of a profile's reads to the coarse clocks.
 *
 * @param options as they follow the jar's name
 * @param share of all samples, in the reads that it moves
 * @param measuring the packages in it that seem to time short things
 * @param guessesClock whether it names both clocks for a package, since the profile does not show which is read
 */
public record AgentLine(String options, Share share, List<String> measuring, boolean guessesClock) {
    /** Each further prefix changes more code for less gain. */
    private static final double MOST = 0.9;

    private static final int MAX_PREFIXES = 8;

    /** The least share of the CPU that is worth an agent. */
    private static final double WORTHWHILE = 0.005;

    /** Returns a line that spares whatever measures short durations, and then one that does not, if either gains enough. */
    public static List<AgentLine> of(ClockShare profile) {
        Tally<CallSite> sites = profile.callSites();
        List<String> measuring = sites.heaviestFirst().stream()
                .filter(CallSite::measures)
                .map(CallSite::prefix)
                .distinct()
                .toList();
        Optional<AgentLine> careful =
                covering(profile, sites, measuring, true).filter(line -> line.share.value() >= WORTHWHILE);
        double gained = careful.map(line -> line.share.value()).orElse(0.0);
        Optional<AgentLine> whole = covering(profile, sites, measuring, false)
                .filter(line -> !line.measuring.isEmpty() && line.share.value() >= gained + WORTHWHILE);
        return Stream.concat(careful.stream(), whole.stream()).toList();
    }

    private static Optional<AgentLine> covering(
            ClockShare profile, Tally<CallSite> weights, List<String> measuring, boolean spareMeasuring) {
        Predicate<CallSite> spared =
                site -> spareMeasuring && measuring.stream().anyMatch(site::isUnder);
        List<CallSite> sites =
                weights.heaviestFirst().stream().filter(spared.negate()).toList();
        double reachable = sites.stream().mapToDouble(weights::of).sum();
        List<CallSite> chosen = new ArrayList<>();
        double covered = 0;
        for (CallSite site : sites) {
            if (covered >= MOST * reachable || chosen.size() == MAX_PREFIXES) {
                break;
            }
            if (!covers(chosen, site)) {
                chosen.add(site);
                covered = sites.stream()
                        .filter(other -> covers(chosen, other))
                        .mapToDouble(weights::of)
                        .sum();
            }
        }
        List<String> reached = measuring.stream()
                .filter(name -> chosen.stream().anyMatch(site -> (name + ".").startsWith(site.prefix() + ".")))
                .toList();
        Stream<String> exceptions = spareMeasuring ? reached.stream().map(name -> "except=" + name) : Stream.empty();
        List<String> options = Stream.concat(chosen.stream().flatMap(AgentLine::options), exceptions)
                .distinct()
                .toList();
        return chosen.isEmpty()
                ? Optional.empty()
                : Optional.of(new AgentLine(
                        String.join(",", options),
                        profile.shareOf(covered),
                        spareMeasuring ? List.of() : reached,
                        chosen.stream().anyMatch(site -> site.clock() == SystemClock.EITHER)));
    }

    private static boolean covers(List<CallSite> chosen, CallSite site) {
        return clocks(site)
                .allMatch(clock -> chosen.stream()
                        .anyMatch(option ->
                                site.isUnder(option.prefix()) && clocks(option).anyMatch(clock::equals)));
    }

    private static Stream<SystemClock> clocks(CallSite site) {
        return site.clock() == SystemClock.EITHER
                ? Stream.of(SystemClock.WALL, SystemClock.MONOTONIC)
                : Stream.of(site.clock());
    }

    private static Stream<String> options(CallSite site) {
        return clocks(site).map(clock -> clock.name().toLowerCase(Locale.ROOT) + "=" + site.prefix());
    }
}
