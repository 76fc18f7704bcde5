package clockbench.hook;

/** Shows that a JVM starts with the user's options. Unlike {@code -version}, it ends even if an agent started a thread. */
public final class StartCheck {
    private StartCheck() {}

    public static void main(String[] args) {
        System.exit(0);
    }
}
