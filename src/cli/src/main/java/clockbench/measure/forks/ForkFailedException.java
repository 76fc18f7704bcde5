package clockbench.measure.forks;

import clockbench.error.WorkFailedException;
import org.jspecify.annotations.Nullable;

/** A fork threw, died or hung. That is the benchmark's own doing, unlike a machine that has run out of memory or processes. */
final class ForkFailedException extends WorkFailedException {
    private static final long serialVersionUID = 1;

    private final String reason;

    ForkFailedException(String message, String reason, @Nullable Throwable cause) {
        super(message);
        initCause(cause);
        this.reason = reason;
    }

    /** Returns a few words, such as an exception's class, that hold nothing of the team's data. */
    String reason() {
        return reason;
    }
}
