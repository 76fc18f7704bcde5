package clockbench.clock;

/** A mechanism asked for by name does not work here. The message says why. */
public final class ClockUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ClockUnavailableException(String reason) {
        super(reason);
    }
}
