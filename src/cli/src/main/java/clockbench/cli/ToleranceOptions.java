package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.judge.Margins;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How large a difference must be to count. */
final class ToleranceOptions {
    @Option(
            names = "--margin",
            paramLabel = "P%",
            description = "The smallest relative difference that counts. Default: 25%%, and 10%% in compare.")
    private @Nullable String margin;

    @Option(
            names = "--floor-ns",
            paramLabel = "N",
            description = "The smallest difference in a clock's cost that counts. Default: 15, and 5 in compare.")
    private @Nullable String floor;

    /** A blank value counts as not given. */
    Margins given() {
        if (margin != null && margin.strip().matches("0?\\.\\d*[1-9]\\d*")) {
            throw new BadInputException(
                    "--margin " + margin + " could be a fraction or a percentage; write it with %, as in 10%");
        }
        return new Margins(
                margin == null || margin.isBlank()
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(number("--margin", margin, "%") / 100),
                floor == null || floor.isBlank()
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(number("--floor-ns", floor, "ns")));
    }

    /** The unit may follow the number. */
    static double number(String option, String typed, String unit) {
        Matcher number = Pattern.compile("\\s*(\\d{1,15}(\\.\\d+)?)\\s*(" + unit + ")?\\s*")
                .matcher(typed);
        if (!number.matches()) {
            throw new BadInputException(option + " takes a number such as 25 or 12.5, not '" + typed + "'");
        }
        return Double.parseDouble(number.group(1));
    }
}
