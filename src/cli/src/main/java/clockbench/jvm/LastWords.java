package clockbench.jvm;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Picks from what a failed JVM printed the phrases that are its own. The rest may quote an option, or a team's data. */
public final class LastWords {
    private static final Pattern PHRASE = Pattern.compile(String.join(
            "|",
            "java\\.lang\\.\\w+Error|SIG(SEGV|BUS|ILL|FPE)|forked VM failed with exit code \\d+",
            "Error occurred during initialization of (VM|boot layer)|Could not reserve enough space",
            "Unrecognized (VM )?option|Improperly specified VM option|Invalid \\w+ heap size|Too small \\w+ heap",
            "(Multiple|Conflicting) (garbage )?collector( combination)?s|Initial heap size set to a larger value",
            "Error opening zip file|Could not find agent library|processing of -javaagent failed",
            "Address already in use|Port already in use|could not open"));

    private LastWords() {}

    /** Returns them each in brackets after a space, to follow a sentence. */
    public static String of(String output) {
        return PHRASE.matcher(output)
                .results()
                .map(MatchResult::group)
                .distinct()
                .limit(2)
                .map(phrase -> " (" + phrase + ")")
                .collect(Collectors.joining());
    }
}
