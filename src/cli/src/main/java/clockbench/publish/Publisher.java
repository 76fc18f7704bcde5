package clockbench.publish;

import clockbench.error.WorkFailedException;
import clockbench.result.Run;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Writes until a fresh read finds nothing left to write. That is what lets two jobs publish at once and lose nothing. */
public final class Publisher {
    private static final int MAX_PASSES = 16;

    private Publisher() {}

    /** Tells whether anything had to change. */
    public static boolean publish(Wiki wiki, List<Run> runs) {
        String obstacle = "it does not keep what is written";
        for (int pass = 0; pass < MAX_PASSES; pass++) {
            Wiki.Update update = wiki.prepare(runs);
            if (update.contents().isEmpty()) {
                return pass > 0;
            }
            try {
                update.send().run();
            } catch (ConflictException e) {
                obstacle = String.valueOf(e.getMessage());
                // At random, so that the jobs do not collide again.
                pause(Duration.ofMillis(ThreadLocalRandom.current().nextLong(50, 200L * (pass + 1))));
            }
        }
        throw new WorkFailedException("gave up after " + MAX_PASSES + " tries (" + obstacle
                + "); publish again when fewer jobs are writing to the page");
    }

    static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WorkFailedException("interrupted; publish again", e);
        }
    }
}
