package clockbench.doctor;

import clockbench.probe.Probe;
import clockbench.probe.Probes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;

/**
 * The monotonic clock runs at another rate than a reference.
 *
 * @param slewed whether the reference is the kernel's raw clock, which only a time daemon can pull it away from
 */
record RateFault(boolean slewed, double ppm) {
    /** NTP's steady correction stops at 500 ppm. */
    private static final double SLEW_PPM = 1_000;

    /** The nominal frequency is only a boot-time calibration. */
    private static final double COUNTER_PPM = 10_000;

    static Optional<RateFault> of(Probes probes) {
        double raw = probes.number(Probe.RAW_PPM);
        double counter = probes.number(Probe.COUNTER_PPM);
        if (Math.abs(raw) > SLEW_PPM) {
            return Optional.of(new RateFault(true, raw));
        }
        return Math.abs(counter) > COUNTER_PPM ? Optional.of(new RateFault(false, counter)) : Optional.empty();
    }

    /** Returns the size to two figures, such as "7%". */
    static String percent(double ppm) {
        return new BigDecimal(Math.abs(ppm) / 1e4, new MathContext(2))
                        .stripTrailingZeros()
                        .toPlainString()
                + "%";
    }
}
