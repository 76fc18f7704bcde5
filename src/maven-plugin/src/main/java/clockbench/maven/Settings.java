package clockbench.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values of one execution. Each goes to the program as the flag of its name: {@code maxNs} as {@code --max-ns}. One
 * that is misspelt or empty is refused, since it would be a rule that nobody checks.
 */
final class Settings {
    static final String PREFIX = "clockbench.";
    static final String JVM_ARGS = "jvmArgs";

    /** The clock library's own property, which a build may set for its tests. */
    static final String LIBRARY_FOLDER = "clockbench.tmpdir";

    private static final List<String> OF_THE_PLUGIN =
            Arrays.asList("outputDirectory", "programJvm", "replace", "skip", "writeBaseline");
    private static final Pattern OFF = Pattern.compile("(?i)off|false|none");

    /** As for the JVM's own variables, quotes keep spaces. */
    private static final Pattern OPTION = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)++");

    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");

    /** A remedy such as {@code clockbench run --preload} is typed as it stands. */
    private static final String NOT_IN_A_COMMAND = "(?<!clockbench(-sweep|\\s{1,20}[a-z]{1,10})\\s{1,20})";

    /** Has a key for every setting that there is. */
    private final Map<String, Optional<String>> values = new TreeMap<>();

    void set(String name, @Nullable String value) {
        values.put(name, Optional.ofNullable(value).map(String::trim));
    }

    void overrideWith(Properties properties) {
        values.replaceAll((name, value) -> properties.containsKey(PREFIX + name)
                ? Optional.of(properties.getProperty(PREFIX + name).trim())
                : value);
    }

    /** Maven ignores an element that it does not know, and gives an empty one no value. */
    void requireElement(String name) {
        if (!values.containsKey(name)) {
            throw new CannotCheckException("the plugin has no setting <" + name + ">; choose from " + choices(""));
        }
        set(name, typed(name).orElse(""));
    }

    /** Poms commonly keep our version in a property such as {@code clockbench.version}. */
    void requireKnown(Properties properties) {
        for (String name : properties.stringPropertyNames()) {
            String lower = name.toLowerCase(Locale.ROOT);
            if (lower.startsWith(PREFIX)
                    && !lower.endsWith("version")
                    && !name.equals(LIBRARY_FOLDER)
                    && !(name.startsWith(PREFIX) && values.containsKey(name.substring(PREFIX.length())))) {
                throw new CannotCheckException("there is no property " + name + "; choose from " + choices(PREFIX));
            }
        }
    }

    private String choices(String prefix) {
        return values.keySet().stream().map(name -> prefix + name).collect(Collectors.joining(", "));
    }

    private Optional<String> typed(String name) {
        return values.getOrDefault(name, Optional.empty());
    }

    Optional<String> get(String name) {
        if (typed(name).filter(String::isEmpty).isPresent()) {
            throw new CannotCheckException(
                    PREFIX + name + " is empty; give it a value, leave it out, or set it to off");
        }
        // Without a baseline there is none to pick a machine from.
        if (name.equals("baseLabel")
                && typed("baseline").filter(Settings::isOff).isPresent()) {
            return Optional.empty();
        }
        boolean mayBeAnyWord = name.equals("label") || name.equals("baseLabel");
        return typed(name).filter(value -> mayBeAnyWord || !isOff(value));
    }

    private static boolean isOff(String value) {
        return OFF.matcher(value).matches();
    }

    /** Tells whether the gate is about a change to the code, rather than about this machine. */
    boolean comparesJars() {
        return typed("against").filter(jar -> !isOff(jar)).isPresent();
    }

    /** Adds an option for the measured JVM, whatever it holds. */
    void addJvmArgument(String option) {
        set(JVM_ARGS, get(JVM_ARGS).orElse("") + " \"" + option.replace("\"", "\"'\"'\"") + '"');
    }

    boolean isOn(String name) {
        String value = get(name).orElse("false");
        if (!value.matches("(?i)true|false")) {
            throw new CannotCheckException(PREFIX + name + " takes true or false, not '" + value + "'");
        }
        return Boolean.parseBoolean(value);
    }

    List<String> flags() {
        List<String> flags = new ArrayList<>();
        for (String name : values.keySet()) {
            if (name.equals(JVM_ARGS)) {
                for (Matcher option = OPTION.matcher(get(name).orElse("")); option.find(); ) {
                    flags.add(flag(name) + "=" + QUOTED.matcher(option.group()).replaceAll("$1$2"));
                }
            } else if (!OF_THE_PLUGIN.contains(name)) {
                get(name).ifPresent(value -> flags.add(flag(name) + "=" + value));
            }
        }
        return flags;
    }

    /** Returns the flags with which the program checks the rules, or else writes the baseline. */
    List<String> gateFlags() {
        List<String> flags = flags();
        Optional<String> baseline = get("baseline");
        if (isOn("writeBaseline")) {
            flags.removeIf(flag ->
                    flag.matches("(?s)--(against|baseline|max-ns|pool|require-vdso|warn-if-undecided|warn-only)=.*"));
            flags.add("--write-baseline="
                    + baseline.orElseThrow(() -> new CannotCheckException(
                            "clockbench.writeBaseline needs a file to write; name it with clockbench.baseline")));
            if (isOn("replace")) {
                flags.add(flag("replace"));
            }
        } else if (baseline.isPresent() && !new File(baseline.get()).exists()) {
            throw new CannotCheckException("there is no baseline " + baseline.get()
                    + "; write it on the machine to compare with, by adding -Dclockbench.writeBaseline");
        }
        return flags;
    }

    /** The program's messages name its flags, which a Maven user never types. */
    String withPropertiesForFlags(String message) {
        String result = message;
        for (String name : values.keySet()) {
            result = result.replaceAll(NOT_IN_A_COMMAND + flag(name) + "(?![\\w-])", PREFIX + name);
        }
        return result;
    }

    private static String flag(String name) {
        switch (name) {
            case JVM_ARGS:
                return "--jvm-arg";
            case "outputDirectory":
                return "--out";
            default:
                return "--" + name.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
        }
    }
}
