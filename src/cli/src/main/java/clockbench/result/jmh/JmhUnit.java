package clockbench.result.jmh;

import clockbench.error.BadInputException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a JMH score into nanoseconds per operation and thread. */
record JmhUnit(double nanosPerUnit, boolean throughput) {
    private static final Map<String, Double> NANOS = Map.of(
            "ns", 1.0, "us", 1e3, "\u00b5s", 1e3, "\u03bcs", 1e3, "ms", 1e6, "s", 1e9, "min", 60e9, "hr", 3600e9, "day",
            86_400e9);

    static JmhUnit parse(String place, String unit) {
        Matcher parts = Pattern.compile("ops/(.+)|(.+)/op").matcher(unit.toLowerCase(Locale.ROOT));
        Double nanos = parts.matches() ? NANOS.get(Objects.requireNonNullElse(parts.group(1), parts.group(2))) : null;
        if (nanos == null) {
            throw new BadInputException(place + ": the unit '" + unit
                    + "' is neither a time nor a throughput; if the file is truncated, copy it again");
        }
        return new JmhUnit(nanos, parts.group(1) != null);
    }

    /** JMH sums throughput over the threads, and averages time. */
    double nanos(String place, double score, int threads) {
        if (!(score > 0) || Double.isInfinite(score)) {
            throw new BadInputException(place
                    + (score == 0
                            ? ": the score was rounded to zero; run JMH again with " + (throughput ? "-tu s" : "-tu ns")
                                    + " or with -rf json"
                            : ": the score is not a positive number; run that benchmark again"));
        }
        return throughput ? threads * nanosPerUnit / score : score * nanosPerUnit;
    }
}
