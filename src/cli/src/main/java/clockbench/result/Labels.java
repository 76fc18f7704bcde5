package clockbench.result;

import clockbench.error.BadInputException;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds and lists machines by their labels. */
public final class Labels {
    /** Matches control characters, line breaks, and the marks that reverse the direction of the text after them. */
    private static final Pattern CONTROLS =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069\\uFFFE\\uFFFF]+");

    private Labels() {}

    /** Returns a label with a space for its control characters, which a terminal or a page would obey. */
    public static String printable(String label) {
        return CONTROLS.matcher(label).replaceAll(" ").strip();
    }

    /** Takes the label as it was typed or, where no machine has that, in any letter case. */
    public static List<Run> matching(List<Run> runs, String label) {
        List<Run> exact = runs.stream().filter(run -> run.label().equals(label)).toList();
        return exact.isEmpty()
                ? runs.stream()
                        .filter(run -> plain(run.label()).equalsIgnoreCase(plain(label)))
                        .toList()
                : exact;
    }

    /**
     * Returns the runs of one kind of machine. A file that holds several kinds is refused unless a label picks one, since
     * taking any one of them would be a guess.
     *
     * @param remedy tells the user how to pick one
     */
    public static List<Run> ofOneKind(String origin, List<Run> all, @Nullable String label, String remedy) {
        List<Run> runs = label == null ? all : matching(all, label.strip());
        if (runs.isEmpty()) {
            throw new BadInputException(origin + " holds no machine labelled '" + label + "'; it has " + of(all));
        }
        long machines = runs.stream().map(Run::label).distinct().count();
        if (machines > 1) {
            throw new BadInputException(
                    origin + " holds " + machines + " machines (" + of(runs) + ") where one is needed; " + remedy);
        }
        return runs;
    }

    /** Returns a label without the differences that a wiki or a spreadsheet makes when it stores one. */
    public static String plain(String label) {
        return Normalizer.normalize(printable(label), Normalizer.Form.NFC)
                .replaceAll("[\\p{Cc}\\h\\uFFFD-\\uFFFF]+", " ")
                .strip();
    }

    public static String of(List<Run> runs) {
        return listed(runs.stream().map(Run::label).distinct().toList(), 8);
    }

    /** Joins names as in "a, b and c", or past the most that may be named, "a, b and 7 more". */
    public static String listed(List<String> names, int most) {
        if (names.size() <= 1) {
            return String.join("", names);
        }
        boolean all = names.size() <= most;
        return String.join(", ", names.subList(0, all ? names.size() - 1 : most)) + " and "
                + (all ? names.get(names.size() - 1) : names.size() - most + " more");
    }
}
