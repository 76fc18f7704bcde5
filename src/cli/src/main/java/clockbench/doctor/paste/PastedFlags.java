package clockbench.doctor.paste;

import clockbench.host.Host;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the CPU's flags in pasted text: whole, wrapped in mid-word as lscpu does, or picked out by grep. */
final class PastedFlags {
    private static final Pattern START = Pattern.compile("(?i)(?:\\S{0,40}:)?flags\\s*:|(?=fpu )");
    private static final Pattern CONTINUATION = Pattern.compile("[a-z0-9_ ]+");
    private static final Pattern KEPT =
            Pattern.compile("rdtscp|(constant|nonstop)_tsc|tsc_(reliable|known_freq|adjust|deadline_timer)|hypervisor");
    private static final Pattern PICKED = Pattern.compile("\\d+|\\w*tsc\\w*|hypervisor");

    /** Every 64-bit x86 lists this soon after the place of "hypervisor", so a list that has it was not cut before that. */
    private static final String LATER_FLAG = "lahf_lm";

    private final Set<String> flags = new LinkedHashSet<>();
    private boolean whole;

    /** The last word of the line above, if that was part of a list. */
    private String above = "";

    void read(PastedLine line) {
        Matcher start = START.matcher(line.text());
        boolean starts = start.lookingAt();
        List<String> words = Host.words(line.text().substring(starts ? start.end() : 0));
        boolean continues =
                !above.isEmpty() && CONTINUATION.matcher(line.text()).matches();
        if (starts || continues || words.stream().allMatch(PICKED.asMatchPredicate())) {
            words.forEach(this::take);
        }
        if (continues) {
            take(above + words.get(0));
        }
        above = (starts || continues) && !words.isEmpty() ? words.get(words.size() - 1) : "";
    }

    private void take(String word) {
        whole |= word.equals(LATER_FLAG);
        if (KEPT.matcher(word).matches()) {
            flags.add(word);
        }
    }

    /** Returns those that bear on clocks. A CPU with any of them has the plain flag too. */
    String flags() {
        return flags.isEmpty() ? "" : "tsc " + String.join(" ", flags);
    }

    /** Tells whether the lack of the flag "hypervisor" means anything. */
    boolean areWhole() {
        return whole;
    }
}
