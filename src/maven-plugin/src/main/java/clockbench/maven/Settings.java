package clockbench.maven;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The values of one execution. A setting that is misspelt or empty is refused: it would be a rule that nobody checks. */
final class Settings {
    private final Map<Setting, String> values = new EnumMap<>(Setting.class);

    /** A later value wins. */
    void set(Setting setting, @Nullable String value) {
        if (value != null) {
            values.put(setting, value.trim());
        }
    }

    void setAll(Properties properties) {
        for (Setting setting : Setting.values()) {
            set(setting, properties.getProperty(setting.property()));
        }
    }

    /** Maven ignores an element that it does not know, and gives an empty one no value. */
    void requireElement(String element) {
        Setting setting = Setting.named(element)
                .orElseThrow(() -> new CannotCheckException(
                        "the plugin has no setting <" + element + ">; choose from " + Setting.choices("")));
        values.putIfAbsent(setting, "");
    }

    /** Poms commonly keep our version in a property such as {@code clockbench.version}. */
    static void requireKnown(Properties properties) {
        for (String name : properties.stringPropertyNames()) {
            String lower = name.toLowerCase(Locale.ROOT);
            if (lower.startsWith(Setting.PREFIX)
                    && !lower.endsWith("version")
                    && !(name.startsWith(Setting.PREFIX)
                            && Setting.named(name.substring(Setting.PREFIX.length()))
                                    .isPresent())) {
                throw new CannotCheckException(
                        "there is no property " + name + "; choose from " + Setting.choices(Setting.PREFIX));
            }
        }
    }

    Optional<String> get(Setting setting) {
        String value = values.get(setting);
        if (value != null && value.isEmpty()) {
            throw new CannotCheckException(setting.property() + " is empty; give it a value, or leave it out");
        }
        return Optional.ofNullable(value);
    }

    boolean isOn(Setting setting) {
        String value = get(setting).orElse("false");
        if (!value.matches("(?i)true|false")) {
            throw new CannotCheckException(setting.property() + " takes true or false, not '" + value + "'");
        }
        return Boolean.parseBoolean(value);
    }

    List<String> flags(Setting.Use use) {
        List<String> flags = new ArrayList<>();
        for (Setting setting : values.keySet()) {
            if (setting.use != use) {
                continue;
            }
            if (setting != Setting.REQUIRE_VDSO) {
                get(setting).ifPresent(value -> flags.add(setting.flag + "=" + value));
            } else if (isOn(setting)) {
                flags.add(setting.flag);
            }
        }
        return flags;
    }
}
