package clockbench.cli;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that was meant. Picocli goes by pairs of letters, of which "rnu" and "run" share none. */
final class Spelling {
    private static final int MOST_SLIPS = 2;

    private Spelling() {}

    static Optional<String> nearest(String typed, Collection<String> names) {
        String word = typed.toLowerCase(Locale.ROOT);
        return names.stream()
                .filter(name -> (word.length() > 2 && name.startsWith(word))
                        || slips(word, name, MOST_SLIPS) <= (name.length() > 4 ? MOST_SLIPS : 1))
                .min(Comparator.comparingInt(name -> slips(word, name, MOST_SLIPS)));
    }

    /** Counts the letters left out, added, mistyped or swapped, and gives up one past the limit. */
    private static int slips(String a, String b, int limit) {
        if (a.isEmpty() || b.isEmpty()) {
            return Math.min(a.length() + b.length(), limit + 1);
        }
        String restOfA = a.substring(1);
        String restOfB = b.substring(1);
        if (a.charAt(0) == b.charAt(0)) {
            return slips(restOfA, restOfB, limit);
        }
        if (limit == 0) {
            return 1;
        }
        boolean swapped = restOfA.indexOf(b.charAt(0)) == 0 && restOfB.indexOf(a.charAt(0)) == 0;
        int skipped = swapped ? 2 : 1;
        int replaced = slips(a.substring(skipped), b.substring(skipped), limit - 1);
        return 1 + Math.min(replaced, Math.min(slips(restOfA, b, limit - 1), slips(a, restOfB, limit - 1)));
    }
}
