package clockbench.stats;

import java.util.Locale;

/** Numbers as people read them, the same in every locale. */
public final class Figures {
    private Figures() {}

    /** Gives three significant digits, but every digit before the point. */
    public static String of(double number) {
        double size = Math.abs(number);
        return Double.isNaN(number)
                ? "unknown"
                : String.format(Locale.ROOT, size >= 99.95 ? "%.0f" : size >= 9.995 ? "%.1f" : "%.2f", number)
                        .replace("-0.00", "0.00");
    }

    /** Gives a time in a unit that keeps it short, such as "830 ns", "12.5 µs" or "1.25 ms". */
    public static String time(double nanos) {
        if (nanos >= 1e6) {
            return nanos >= 1e9 ? of(nanos / 1e9) + " s" : of(nanos / 1e6) + " ms";
        }
        return nanos >= 1e4 ? of(nanos / 1e3) + " µs" : of(nanos) + " ns";
    }

    public static String whole(double number) {
        return Double.isNaN(number)
                ? "unknown"
                : String.format(Locale.ROOT, "%.0f", number).replaceFirst("^-0$", "0");
    }

    public static String withInterval(Estimate estimate) {
        return of(estimate.value()) + interval(estimate);
    }

    public static String ratio(Estimate ratio) {
        return of(ratio.value()) + "x" + interval(ratio);
    }

    public static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share).replace("-0.0%", "0.0%");
    }

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    public static String interval(Estimate estimate) {
        return estimate.hasInterval() ? " [" + of(estimate.low()) + ", " + of(estimate.high()) + "]" : "";
    }
}
