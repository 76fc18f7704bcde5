package clockbench.publish;

/** The wiki changed between our read and our write. */
final class ConflictException extends RuntimeException {
    ConflictException(String message) {
        super(message);
    }
}
