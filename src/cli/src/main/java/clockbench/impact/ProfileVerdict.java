package clockbench.impact;

import clockbench.impact.projection.Projection;
import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.ProfileSummary;
import clockbench.impact.share.Share;
import clockbench.stats.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Whether the clock matters to a profiled application. It does not only if the samples that are clock reads, and those
 * that could be, are few together.
 *
 * @param moves the projections to other machines, if any
 */
public record ProfileVerdict(ProfileSummary profile, List<Projection> moves) {
    /** A share that is small today matters all the same if a move to one of the candidates would make it large. */
    public Relevance relevance() {
        if (mattersToday() || moves.stream().anyMatch(move -> move.low() >= Share.NOTICEABLE)) {
            return Relevance.MATTERS;
        }
        return isSmallToday() && bar().isEmpty() && moves.stream().allMatch(this::isSmall)
                ? Relevance.DOES_NOT_MATTER
                : Relevance.CANNOT_TELL;
    }

    private boolean isSmallToday() {
        return isSmall(
                profile.clock().low() + profile.couldBe(), profile.clock().high());
    }

    boolean isSmall(Projection move) {
        return isSmall(move.low() + profile.couldBe() * Math.max(0, move.costRatio() - 1), move.high());
    }

    /** Takes the range as it would be if every doubtful sample were a read. */
    private static boolean isSmall(double low, double high) {
        return low < Share.NOTICEABLE && high < Share.SMALL;
    }

    boolean mattersToday() {
        return profile.clock().low() >= Share.NOTICEABLE;
    }

    Optional<BlindSpot> bar() {
        return profile.blindSpots().stream().filter(BlindSpot::barsAllClear).findFirst();
    }

    /** Claims no more than the profile's warnings allow. */
    public String sentence() {
        Share share = profile.clock();
        boolean ofCpu = !profile.blindSpots().contains(BlindSpot.UNKNOWN_EVENT);
        String matters = ofCpu ? "The clock matters" : "The clock matters if this profile counts CPU time";
        String most = Figures.percent(share.high());
        boolean isFloor = profile.hasDoubtfulSamples()
                || bar().filter(spot -> spot != BlindSpot.NOT_PROJECTED).isPresent();
        String takes = Figures.percent(share.value()) + (ofCpu ? " of the CPU" : " of the samples");
        String floor = "at least " + Figures.percent(share.low()) + " of the CPU";
        String doubt =
                bar().map(spot -> ", but " + spot.bar()).orElse(isSmallToday() ? "" : ", but they could take " + most);
        String finding =
                switch (relevance()) {
                    case MATTERS -> matters + ": reading the time takes " + (isFloor ? floor : takes) + worstMove();
                    case DOES_NOT_MATTER ->
                        "The clock does not matter on the profiled machine: reading the time takes " + takes
                                + ", and at most " + most;
                    case CANNOT_TELL ->
                        "This profile cannot tell whether the clock matters: it shows reads in " + takes + doubt
                                + worstMove();
                };
        return finding
                + (profile.cpuTime().low() < Share.NOTICEABLE
                        ? "."
                        : ", while asking for CPU time takes "
                                + Figures.percent(profile.cpuTime().value()) + ".");
    }

    private String worstMove() {
        return moves.stream()
                .max(Comparator.comparingDouble(Projection::high))
                .filter(move -> move.low() >= Share.NOTICEABLE || (!mattersToday() && !isSmall(move)))
                .map(move -> ", and a move to " + move.target() + " would change the application's CPU by "
                        + move.signedChange() + " (" + move.range() + ")")
                .orElse("");
    }
}
