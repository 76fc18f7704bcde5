package clockbench.measure.suite;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** What {@code --benchmarks} makes of a word that is no benchmark's name. */
public final class NamePatterns {
    private NamePatterns() {}

    /** As in JMH, the word is a regular expression to be found in a full name. One that is malformed finds nothing. */
    public static Predicate<String> finding(String word) {
        try {
            return word.isEmpty() ? name -> false : Pattern.compile(word).asPredicate();
        } catch (PatternSyntaxException e) {
            return name -> false;
        }
    }
}
