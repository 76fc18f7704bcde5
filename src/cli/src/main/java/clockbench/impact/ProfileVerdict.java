package clockbench.impact;

import clockbench.impact.projection.Projection;
import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.ProfileSummary;
import clockbench.impact.share.Share;
import clockbench.stats.Figures;
import java.util.Comparator;
import java.util.List;

/**
 * Whether the clock matters to a profiled application.
 *
 * @param moves the projections to other machines, if any
 */
public record ProfileVerdict(ProfileSummary profile, List<Projection> moves) {
    private static final double SMALL = 0.02;

    public Relevance relevance() {
        Share share = profile.clock();
        if (share.low() >= Relevance.NOTICEABLE
                || moves.stream().anyMatch(move -> move.low() >= Relevance.NOTICEABLE)) {
            return Relevance.MATTERS;
        }
        boolean surelySmall = share.high() < SMALL
                && moves.stream().allMatch(move -> move.high() < SMALL)
                && profile.blindSpots().stream().noneMatch(BlindSpot::hidesReads);
        return surelySmall ? Relevance.DOES_NOT_MATTER : Relevance.CANNOT_TELL;
    }

    public String sentence() {
        String lead =
                switch (relevance()) {
                    case MATTERS -> "The clock matters: ";
                    case DOES_NOT_MATTER -> "The clock does not matter here: ";
                    case CANNOT_TELL -> "This profile cannot tell whether the clock matters: ";
                };
        return lead + "reading it takes " + Figures.percent(profile.clock().value()) + " of the CPU"
                + moves.stream()
                        .max(Comparator.comparingDouble(Projection::high))
                        .filter(move -> move.high() >= Relevance.NOTICEABLE)
                        .map(move -> ", and a move to " + move.target() + " would change the total by "
                                + move.signedChange() + " (" + move.range() + ")")
                        .orElse("")
                + ".";
    }
}
