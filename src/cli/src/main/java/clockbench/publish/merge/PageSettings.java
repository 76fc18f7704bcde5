package clockbench.publish.merge;

import clockbench.error.BadInputException;
import clockbench.fleet.page.PageOptions;
import clockbench.impact.share.ProfileSummary;
import clockbench.judge.Margins;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options that a page remembers, each in a marker after its section, where a release that does not know one leaves it
 * alone. Of those that a user gives, a blank one makes the page forget, and a missing one keeps the page's.
 */
public record PageSettings(Map<Setting, String> values) {
    public static final PageSettings NONE = new PageSettings(Map.of());

    /** Matches a setting's name in a marker. */
    public static final String NAME =
            Stream.of(Setting.values()).map(Setting::key).collect(Collectors.joining("|", "(", ")"));

    public enum Setting {
        /** The label of the machine being replaced. */
        BASELINE("--baseline"),
        /** A profile's summary. */
        PROFILE("--profile"),
        /** A share, such as 0.25. */
        MARGIN("--margin"),
        /** Nanoseconds. */
        FLOOR("--floor-ns");

        private final String option;

        Setting(String option) {
            this.option = option;
        }

        public String option() {
            return option;
        }

        String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static PageSettings of(PageOptions given) {
        return NONE.with(Setting.BASELINE, given.baseline())
                .with(
                        Setting.PROFILE,
                        given.profile() == null ? null : given.profile().line())
                .with(Setting.MARGIN, text(given.margins().margin()))
                .with(Setting.FLOOR, text(given.margins().floorNanos()));
    }

    private static @Nullable String text(OptionalDouble number) {
        return number.isPresent() ? BigDecimal.valueOf(number.getAsDouble()).toPlainString() : null;
    }

    PageOptions options() {
        String profile = get(Setting.PROFILE);
        return new PageOptions(
                get(Setting.BASELINE),
                new Margins(number(Setting.MARGIN), number(Setting.FLOOR)),
                profile == null ? null : ProfileSummary.parse(profile));
    }

    private OptionalDouble number(Setting setting) {
        String text = get(setting);
        if (text != null && !text.matches("\\d{1,15}(\\.\\d+)?")) {
            throw new BadInputException(
                    "the page's marker for " + setting.option + " holds no number; publish with that option again");
        }
        return text == null ? OptionalDouble.empty() : OptionalDouble.of(Double.parseDouble(text));
    }

    /** Reads a page's markers. The pattern's groups are {@link #NAME} and the value. */
    public static PageSettings in(String page, Pattern marker, UnaryOperator<String> decoded) {
        return new PageSettings(marker.matcher(page)
                .results()
                .collect(Collectors.toMap(
                        found -> Setting.valueOf(found.group(1).toUpperCase(Locale.ROOT)),
                        found -> decoded.apply(found.group(2)),
                        (first, again) -> first)));
    }

    /** Joins the markers that a function makes of each name and value. */
    public String markers(BiFunction<String, String, String> marker) {
        return Stream.of(Setting.values())
                .filter(values::containsKey)
                .map(setting -> marker.apply(setting.key(), values.getOrDefault(setting, "")))
                .collect(Collectors.joining());
    }

    /** Null changes nothing. */
    public PageSettings with(Setting setting, @Nullable String value) {
        Map<Setting, String> changed = new HashMap<>(values);
        if (value != null) {
            changed.put(setting, value);
        }
        return new PageSettings(changed);
    }

    /** Returns what a page is to remember once these are given. */
    PageSettings over(PageSettings remembered) {
        Map<Setting, String> both = new HashMap<>(remembered.values);
        both.putAll(values);
        both.values().removeIf(String::isBlank);
        return new PageSettings(both);
    }

    @Nullable
    String get(Setting setting) {
        return values.get(setting);
    }
}
