package clockbench.publish;

import clockbench.error.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The part of a page that is ours, from one marker to another. Whatever people wrote around it is kept. */
record Section(String before, String ours, String after) {
    static Optional<Section> find(String pageName, String page, Pattern begin, Pattern end) {
        List<MatchResult> begins = begin.matcher(page).results().toList();
        List<MatchResult> ends = end.matcher(page).results().toList();
        if (begins.isEmpty() && ends.isEmpty()) {
            return Optional.empty();
        }
        if (begins.size() != 1
                || ends.size() != 1
                || begins.get(0).start() > ends.get(0).start()) {
            throw new BadInputException(pageName + " must have one clockbench begin marker and then one end marker;"
                    + " restore them from the page's history, so that nobody's text is overwritten");
        }
        int from = begins.get(0).start();
        int to = ends.get(0).end();
        return Optional.of(new Section(page.substring(0, from), page.substring(from, to), page.substring(to)));
    }

    String with(String replacement) {
        return before + replacement + after;
    }
}
