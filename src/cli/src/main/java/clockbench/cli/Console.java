package clockbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.jvm.Starvation;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** Results go to {@code out}; progress, warnings and errors to {@code err}. Both are UTF-8 in every locale. */
record Console(PrintWriter out, PrintWriter err) {
    static final int BAD_INPUT = 2;
    static final int WORK_FAILED = 3;

    private static final int DEEPEST_CAUSE = 20;
    private static final long AMPLE_HEAP_MB = 512;

    /** Is given up on a failure, so that even a full heap has room for the message. */
    @SuppressWarnings("UnusedVariable")
    private static byte @Nullable [] reserve;

    static Console system() {
        reserve = new byte[1 << 20];
        return new Console(
                new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    }

    static Console of(CommandSpec command) {
        return new Console(command.commandLine().getOut(), command.commandLine().getErr());
    }

    void print(String text) {
        out.print(text);
        out.flush();
    }

    void say(String message) {
        err.println(Markup.oneLine(message));
        err.flush();
    }

    /** Returns the work's exit status, or that of its failure. Output that was lost is a failure too. */
    int guard(Callable<Integer> work) {
        try {
            int status = work.call();
            return status == 0 && out.checkError()
                    ? fail(new WorkFailedException(
                            "the output could not be written: its pipe is closed or its disk full"))
                    : status;
        } catch (Exception | VirtualMachineError | LinkageError e) {
            // Left to the JVM, any of these would exit with 1, which means that a problem was found.
            return fail(e);
        }
    }

    int fail(Throwable failure) {
        reserve = null;
        if (System.getenv("CLOCKBENCH_DEBUG") != null) {
            failure.printStackTrace(err);
        }
        boolean input = failure instanceof BadInputException || failure instanceof InvalidPathException;
        // A library may wrap it, and so does a stream that fails again as it is closed.
        Optional<Throwable> memory = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST_CAUSE)
                .filter(OutOfMemoryError.class::isInstance)
                .findFirst();
        if (memory.isPresent()) {
            say("clockbench: " + shortage(memory.get()));
            return WORK_FAILED;
        }
        say(
                input || failure instanceof WorkFailedException
                        ? "clockbench: " + failure.getMessage()
                        : "clockbench: unexpected " + failure
                                + "; please report it, with the output under CLOCKBENCH_DEBUG=1");
        return input ? BAD_INPUT : WORK_FAILED;
    }

    /** A JVM that may start no more threads calls that a lack of memory too. */
    private static String shortage(Throwable error) {
        try {
            Starvation.refuseIfShownBy(String.valueOf(error.getMessage()));
        } catch (WorkFailedException limit) {
            return String.valueOf(limit.getMessage());
        }
        long heapMb = Runtime.getRuntime().maxMemory() >> 20;
        return "out of memory: a heap of " + heapMb + " MB is too small for this input; allow more with"
                + " CLOCKBENCH_JAVA_OPTIONS=-Xmx" + Math.max(AMPLE_HEAP_MB, 4 * heapMb) + "m";
    }
}
