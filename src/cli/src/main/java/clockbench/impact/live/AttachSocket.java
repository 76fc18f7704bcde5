package clockbench.impact.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.io.Child;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * HotSpot's attach protocol. The JDK's own client is missing from a JRE, misreads Java 8's answers, and waits without
 * a limit.
 */
record AttachSocket(JvmProcess jvm) {
    private static final int OPENING_SECONDS = 10;
    private static final int ANSWER_SECONDS = 60;

    /** Returns the target's {@code java.version}, or nothing if it does not say. */
    String javaVersion() throws IOException {
        return ask("properties", "", "", "")
                .lines()
                .filter(line -> line.startsWith("java.version="))
                .map(line -> line.substring(line.indexOf('=') + 1))
                .findFirst()
                .orElse("");
    }

    /** A flag that the JVM does not have is not off. */
    boolean isOff(String flag) throws IOException {
        return ask("printflag", flag, "", "").contains("-XX:-" + flag);
    }

    /** Calls an agent, loading it first if need be. A refusal by the JVM or the agent is thrown with its words. */
    void callAgent(String library, String options) throws IOException {
        String answer = ask("load", library, "true", options).strip();
        // The first number is the JVM's status, and the second the agent's.
        if (!answer.matches("0\\s+(return code: )?0")) {
            throw new Refusal(answer.replaceFirst("^-?\\d+\\s+", ""));
        }
    }

    static final class Refusal extends IOException {
        Refusal(String answer) {
            super(answer);
        }
    }

    private String ask(String command, String first, String second, String third) throws IOException {
        try (SocketChannel channel = connect()) {
            CompletableFuture.delayedExecutor(ANSWER_SECONDS, TimeUnit.SECONDS).execute(() -> hangUp(channel));
            channel.write(ByteBuffer.wrap(
                    String.join("\0", "1", command, first, second, third, "").getBytes(UTF_8)));
            return new String(Channels.newInputStream(channel).readAllBytes(), UTF_8);
        } catch (AsynchronousCloseException e) {
            throw new IOException("it gave no answer in " + ANSWER_SECONDS + " s", e);
        }
    }

    private static void hangUp(SocketChannel channel) {
        try {
            channel.close();
        } catch (IOException e) {
            // The reader is released all the same.
        }
    }

    private SocketChannel connect() throws IOException {
        if (!Files.exists(jvm.attachSocket())) {
            askToListen();
        }
        // Anybody may put a socket in /tmp.
        if (!Files.getOwner(jvm.attachSocket(), LinkOption.NOFOLLOW_LINKS)
                .equals(Files.getOwner(Path.of("/proc/self")))) {
            throw new IOException(jvm.attachSocket() + " is another user's");
        }
        return SocketChannel.open(UnixDomainSocketAddress.of(jvm.attachSocket()));
    }

    private void askToListen() throws IOException {
        jvm.requireReadyForSigquit();
        try {
            Files.write(jvm.attachRequest(), new byte[0], StandardOpenOption.CREATE, LinkOption.NOFOLLOW_LINKS);
            // Java itself can send only SIGTERM and SIGKILL. Our exit waits for this step, so it must not stop it.
            Child.startToOutliveUs(new ProcessBuilder("/bin/sh", "-c", "kill -s QUIT " + jvm.pid()));
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(OPENING_SECONDS);
            while (!Files.exists(jvm.attachSocket())) {
                if (System.nanoTime() - deadline > 0 || !jvm.isAlive()) {
                    throw new IOException("it did not open " + jvm.attachSocket() + " in " + OPENING_SECONDS
                            + " s; it may hang, have attaching turned off, or have lost that file to a cleaner");
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            }
        } finally {
            Files.deleteIfExists(jvm.attachRequest());
        }
    }
}
