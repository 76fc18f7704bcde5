package clockbench.result;

import java.text.Normalizer;
import java.util.List;

/** Finds and lists machines by their labels. */
public final class Labels {
    private Labels() {}

    /** Takes the label as it was typed or, where no machine has that, in any letter case. */
    public static List<Run> matching(List<Run> runs, String label) {
        List<Run> exact = runs.stream().filter(run -> run.label().equals(label)).toList();
        return exact.isEmpty()
                ? runs.stream()
                        .filter(run -> plain(run.label()).equalsIgnoreCase(plain(label)))
                        .toList()
                : exact;
    }

    /** Returns a label without the differences that a wiki or a spreadsheet makes when it stores one. */
    static String plain(String label) {
        return Normalizer.normalize(label, Normalizer.Form.NFC)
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
