package clockbench.publish.merge;

import clockbench.result.Run;
import java.util.List;
import java.util.function.Consumer;

/**
 * What a user asks to have on a page.
 *
 * @param replace whether these runs overrule the page's copies of them
 * @param warn takes what the user should know of the page, as often as the page is read
 */
public record Publication(List<Run> runs, PageSettings settings, boolean replace, Consumer<String> warn) {}
