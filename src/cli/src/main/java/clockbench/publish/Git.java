package clockbench.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.WorkFailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Runs the git program in a scratch folder, with no prompts and a time limit. */
final class Git {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    /** The helper names the variables, so that their values reach no command line. */
    private static final String CREDENTIAL_HELPER = "credential.helper=!f() { printf 'username=%s\\npassword=%s\\n' \"$"
            + Credentials.USER + "\" \"$" + Credentials.TOKEN + "\"; }; f";

    private final Path scratch;
    private final Credentials credentials;

    record Result(boolean succeeded, String output) {}

    Git(Path scratch, Credentials credentials) {
        this.scratch = scratch;
        this.credentials = credentials;
    }

    Result run(String... arguments) {
        // Without symbolic links, a wiki's content cannot point our writes outside the clone.
        List<String> command = new ArrayList<>(
                List.of("git", "-c", "core.symlinks=false", "-c", "core.autocrlf=false", "-c", "core.safecrlf=false"));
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
        return await(builder);
    }

    private Result await(ProcessBuilder builder) {
        Path log = scratch.resolve("git.log");
        try {
            Process git = builder.redirectOutput(log.toFile()).start();
            git.getOutputStream().close();
            if (!git.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                git.descendants().forEach(ProcessHandle::destroyForcibly);
                git.destroyForcibly();
                throw new WorkFailedException("git did not finish in " + TIMEOUT.toMinutes()
                        + " minutes; check the network, and that ssh needs no passphrase");
            }
            return new Result(git.exitValue() == 0, credentials.quote(new String(Files.readAllBytes(log), UTF_8)));
        } catch (IOException e) {
            throw new WorkFailedException("cannot run git; install it and put it on the PATH", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WorkFailedException("interrupted; publish again", e);
        }
    }
}
