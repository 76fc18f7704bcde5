package clockbench.clock;

/** A mechanism asked for by name does not work here. The message says why. */
public final class ClockUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ClockUnavailableException(String reason) {
        super(reason);
    }

    /** Returns the innermost cause, since an error from a class's initialiser says nothing itself. */
    static String reasonFor(Throwable thrown) {
        if (thrown.getCause() != null) {
            return reasonFor(thrown.getCause());
        }
        return thrown instanceof ClockUnavailableException ? String.valueOf(thrown.getMessage()) : thrown.toString();
    }
}
