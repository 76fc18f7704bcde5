package clockbench.gate;

import clockbench.error.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps a gate to the machines that its rules are meant for. */
public final class OnlyOn {
    private OnlyOn() {}

    /** Returns why the gate is skipped here, if it is. In a glob, * is any text and ? any character, in either letter case. */
    public static Optional<String> whyNot(List<String> globs, String instanceType, String label) {
        if (globs.stream().anyMatch(String::isBlank)) {
            throw new BadInputException("--only-on takes an instance type or a label, as in 'm7i.*'");
        }
        if (globs.isEmpty()
                || globs.stream()
                        .anyMatch(glob -> Stream.of(instanceType, label)
                                .filter(name -> !name.isEmpty())
                                .anyMatch(name -> matches(glob.strip(), name)))) {
            return Optional.empty();
        }
        return Optional.of("it is only for " + String.join(" or ", globs) + ", and this machine's instance type is "
                + (instanceType.isEmpty() ? "unknown" : instanceType) + " and its label " + label
                + ". Nothing was checked");
    }

    private static boolean matches(String glob, String name) {
        String pattern = Pattern.quote(glob).replaceAll("\\*+", "\\\\E.*\\\\Q").replace("?", "\\E.\\Q");
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).matcher(name).matches();
    }
}
