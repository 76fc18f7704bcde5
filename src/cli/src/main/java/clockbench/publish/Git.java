package clockbench.publish;

import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import clockbench.io.Child;
import clockbench.io.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** Runs the git program with no prompts and a time limit, and owns the scratch folder that it works in. */
final class Git implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    /** The helper names the variables, so that their values reach no command line. */
    private static final String CREDENTIAL_HELPER = "credential.helper=!f() { printf 'username=%s\\npassword=%s\\n' \"$"
            + Credentials.USER + "\" \"$" + Credentials.TOKEN + "\"; }; f";

    /** Git's own words, not the server's. */
    private static final Pattern DISK_FULL = Pattern.compile(
            "(?m)^(?!remote:).*(No space left|Out of diskspace|quota exceeded|unable to write (file|new|loose))");

    private final Scratch scratch;
    private final Credentials credentials;

    Git(Credentials credentials) {
        this.credentials = credentials;
        try {
            scratch = new Scratch();
        } catch (IOException e) {
            throw unusableTemporaryFolder(Causes.of(e));
        }
    }

    Path scratch() {
        return scratch.path();
    }

    private static WorkFailedException unusableTemporaryFolder(String cause) {
        return new WorkFailedException("cannot write in the temporary folder " + System.getProperty("java.io.tmpdir")
                + ": " + cause + "; free some space there, or name another with TMPDIR");
    }

    /** Writes a file under the scratch folder. */
    void write(Path file, String text) {
        try {
            scratch.write(file, text);
        } catch (IOException e) {
            throw unusableTemporaryFolder(Causes.of(e));
        }
    }

    /** Its output may hold the secret: {@link Credentials#quote} makes it fit to show. */
    Child.Ended run(String... arguments) {
        // Without symbolic links, a wiki's content cannot point our writes outside the clone.
        List<String> command = new ArrayList<>(
                List.of("git", "-c", "core.symlinks=false", "-c", "core.autocrlf=false", "-c", "core.safecrlf=false"));
        // A summary repeats itself so much that even the quickest compression shrinks it tenfold.
        command.addAll(List.of("-c", "core.compression=1"));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        Map<String, String> environment = builder.environment();
        if (!credentials.token().isEmpty()) {
            // The empty entry drops the user's own helpers, which would save the token.
            command.addAll(List.of("-c", "credential.helper=", "-c", CREDENTIAL_HELPER));
            environment.put(Credentials.USER, credentials.user().isEmpty() ? "x-access-token" : credentials.user());
            environment.put(Credentials.TOKEN, credentials.token());
        }
        command.addAll(List.of(arguments));
        // Inside a git hook these would aim our commands at the caller's repository.
        environment.keySet().removeAll(Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
        environment.putAll(Map.of("GIT_TERMINAL_PROMPT", "0", "GIT_LITERAL_PATHSPECS", "1", "LC_ALL", "C"));
        try {
            Child.Ended ended = Child.run(builder, TIMEOUT);
            if (ended.status() != 0 && DISK_FULL.matcher(ended.output()).find()) {
                throw unusableTemporaryFolder(credentials.quote(ended.output()));
            }
            return ended;
        } catch (TimeoutException e) {
            throw new WorkFailedException("git did not finish in " + TIMEOUT.toMinutes()
                    + " minutes; check the network, and that ssh needs no passphrase");
        } catch (IOException e) {
            throw new WorkFailedException("cannot run git; install it and put it on the PATH", e);
        }
    }

    @Override
    public void close() {
        scratch.close();
    }
}
