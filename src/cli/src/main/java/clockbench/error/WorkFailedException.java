package clockbench.error;

/** The input was fine and the work itself failed: exit status 3. The message names the cause and the remedy. */
public class WorkFailedException extends RuntimeException {
    public WorkFailedException(String message) {
        super(message);
    }

    public WorkFailedException(String message, Throwable cause) {
        super(message, cause);
    }
}
