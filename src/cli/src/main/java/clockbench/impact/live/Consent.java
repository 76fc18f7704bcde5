package clockbench.impact.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Tells what attaching leaves in a JVM, and lets nothing touch it without a yes. */
final class Consent {
    private Consent() {}

    /** @param given whether the command line already says yes */
    static void require(JvmProcess jvm, boolean given, Consumer<String> say) throws IOException {
        String harm = "async-profiler stays loaded in " + jvm + " until that restarts, and leaks a little native memory"
                + " for every class loaded later, which adds up where classes are generated without end";
        if (!given && !(isTerminal(0) && isTerminal(2))) {
            throw new BadInputException("nothing was attached, since there is no terminal to ask at: once attached, "
                    + harm + "; add --yes to accept that, or give a profile that you have");
        }
        say.accept("Once attached, " + harm + ".");
        if (!given) {
            say.accept("Attach it? [y/N]");
            String answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
            if (answer == null || !answer.strip().matches("(?i)y|yes")) {
                throw new BadInputException("nothing was attached; answer y, or give a profile that you have");
            }
        }
    }

    /** {@code System.console} is null if only the report is redirected, and in Java 22 to 24 hardly ever. */
    private static boolean isTerminal(int descriptor) throws IOException {
        return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                .toString()
                .matches("/dev/(pts/|tty|console|hvc).*");
    }
}
