package clockbench.impact;

import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.Share;
import java.util.List;
import java.util.Locale;

/** Whether the clock matters to an application. */
public enum Relevance {
    MATTERS,
    DOES_NOT_MATTER,
    CANNOT_TELL;

    /** The clock matters if it surely takes this much of the CPU. */
    public static final double NOTICEABLE = 0.01;

    /** Otherwise it does not, if it surely takes less than this. The overlap lets an ordinary profile always decide. */
    private static final double SMALL = 0.02;

    /** A share that is small today matters all the same if a move to one of the candidates would make it large. */
    public static Relevance of(ClockShare profile, List<Projection> moves) {
        Share share = profile.clock();
        if (share.low() >= NOTICEABLE || moves.stream().anyMatch(move -> move.low() >= NOTICEABLE)) {
            return MATTERS;
        }
        boolean surelySmall = share.high() < SMALL
                && moves.stream().allMatch(move -> move.high() < SMALL)
                && profile.blindSpots().stream().noneMatch(BlindSpot::hidesReads);
        return surelySmall ? DOES_NOT_MATTER : CANNOT_TELL;
    }

    /** As JSON spells it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
