package clockbench.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import clockbench.io.Scratch;
import clockbench.jvm.Child;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the git program with no prompts and a time limit, and owns the scratch folder that it works in. */
final class Git implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    /** The helper names the variables, so that their values reach no command line. */
    private static final String CREDENTIAL_HELPER = "credential.helper=!f() { printf 'username=%s\\npassword=%s\\n' \"$"
            + Credentials.USER + "\" \"$" + Credentials.TOKEN + "\"; }; f";

    /** Git's own words, not the server's. */
    private static final Pattern DISK_FULL = Pattern.compile(
            "(?m)^(?!remote:).*(No space left|Out of diskspace|quota exceeded|unable to write (file|new|loose))");

    /** An ssh connection that is kept for later holds git's output open. */
    private static final Duration LAST_WORDS = Duration.ofSeconds(1);

    private final Path scratch;
    private final Credentials credentials;
    private final Thread onSignal = new Thread(this::stop);
    private @Nullable Process running;
    private boolean stopped;

    /** @param output may hold the secret: {@link Credentials#quote} makes it fit to show */
    record Result(boolean succeeded, String output) {}

    Git(Credentials credentials) {
        this.credentials = credentials;
        try {
            scratch = Files.createTempDirectory("clockbench-wiki");
        } catch (IOException e) {
            throw unusableTemporaryFolder(Causes.of(e));
        }
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    Path scratch() {
        return scratch;
    }

    private static WorkFailedException unusableTemporaryFolder(String cause) {
        return new WorkFailedException("cannot write in the temporary folder " + System.getProperty("java.io.tmpdir")
                + ": " + cause + "; free some space there, or name another with TMPDIR");
    }

    /** Writes a file under the scratch folder. */
    synchronized void write(Path file, String text) {
        holdIfStopped();
        try {
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
            Files.writeString(file, text);
        } catch (IOException e) {
            throw unusableTemporaryFolder(Causes.of(e));
        }
    }

    Result run(String... arguments) {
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
        return await(builder);
    }

    private Result await(ProcessBuilder builder) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try {
            Process git = start(builder);
            git.getOutputStream().close();
            Thread reader =
                    new Thread(new FutureTask<>(() -> git.getInputStream().transferTo(output)));
            reader.setDaemon(true);
            reader.start();
            if (!git.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                kill(git);
                throw new WorkFailedException("git did not finish in " + TIMEOUT.toMinutes()
                        + " minutes; check the network, and that ssh needs no passphrase");
            }
            holdIfStopped();
            reader.join(LAST_WORDS.toMillis());
            Result result = new Result(git.exitValue() == 0, output.toString(UTF_8));
            if (!result.succeeded() && DISK_FULL.matcher(result.output()).find()) {
                throw unusableTemporaryFolder(credentials.quote(result.output()));
            }
            return result;
        } catch (IOException e) {
            throw new WorkFailedException("cannot run git; install it and put it on the PATH", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WorkFailedException("interrupted; publish again", e);
        }
    }

    private synchronized Process start(ProcessBuilder builder) throws IOException {
        holdIfStopped();
        running = builder.start();
        return running;
    }

    /** After a signal the JVM is about to end, and a git that was killed for it is no failure to report. */
    private synchronized void holdIfStopped() {
        while (stopped) {
            LockSupport.park();
        }
    }

    private synchronized void stop() {
        stopped = true;
        if (running != null) {
            kill(running);
        }
        Scratch.delete(scratch);
    }

    /** Asks first, so that git takes its lock files away from a repository on this machine. */
    private static void kill(Process git) {
        List<ProcessHandle> all =
                Stream.concat(Stream.of(git.toHandle()), git.descendants()).toList();
        all.forEach(ProcessHandle::destroy);
        long deadline = System.nanoTime() + LAST_WORDS.toNanos();
        while (all.stream().anyMatch(ProcessHandle::isAlive) && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(LAST_WORDS.toNanos() / 100);
        }
        all.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        Child.forget(onSignal);
        Scratch.delete(scratch);
    }
}
