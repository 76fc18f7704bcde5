package clockbench.error;

/** The user's options or files are wrong: exit status 2. The message names the cause and the remedy. */
public final class BadInputException extends RuntimeException {
    public BadInputException(String message) {
        super(message);
    }
}
