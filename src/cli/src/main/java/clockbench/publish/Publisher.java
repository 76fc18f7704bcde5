package clockbench.publish;

import clockbench.error.WorkFailedException;
import clockbench.io.Background;
import clockbench.publish.merge.Publication;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Writes until a fresh read finds nothing left to write. That is what lets two jobs publish at once and lose nothing. */
public final class Publisher {
    private static final int MAX_PASSES = 16;

    private Publisher() {}

    /** Tells whether anything had to change. */
    public static boolean publish(Wiki wiki, Publication publication) {
        String obstacle = "it does not keep what is written";
        boolean sent = false;
        for (int pass = 0; pass < MAX_PASSES; pass++) {
            try {
                Wiki.Update update = wiki.prepare(publication);
                if (update.contents().isEmpty()) {
                    return sent;
                }
                sent = true;
                update.send().run();
                if (wiki.isAtomic()) {
                    return true;
                }
            } catch (ConflictException e) {
                obstacle = String.valueOf(e.getMessage());
                // At random, so that the jobs do not collide again.
                Background.pause(Duration.ofMillis(ThreadLocalRandom.current().nextLong(50, 200L * (pass + 1))));
            }
        }
        throw new WorkFailedException("gave up after " + MAX_PASSES + " tries (" + obstacle
                + "); publish again when fewer jobs are writing to the page");
    }

    /** Returns the new text of each page or file that a publish would begin by sending. */
    public static Map<String, String> preview(Wiki wiki, Publication publication) {
        try {
            return wiki.prepare(publication).contents();
        } catch (ConflictException e) {
            throw new WorkFailedException(e.getMessage() + "; try again in a moment", e);
        }
    }
}
