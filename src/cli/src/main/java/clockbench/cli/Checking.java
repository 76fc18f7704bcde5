package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.gate.GateFolder;
import clockbench.gate.GateResult;
import clockbench.io.AtomicFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says how a gate's checks came out: on the console, in files and as an exit status. From its making, the files show no
 * pass but one that these checks gave.
 *
 * @param folder a gate's, which takes the Markdown; null for a check
 */
record Checking(@Nullable Path junit, @Nullable GateFolder folder) {

    static Checking begin(@Nullable Path junit, @Nullable GateFolder folder) {
        Checking checking = new Checking(junit, folder);
        checking.write(GateResult.UNFINISHED);
        if (folder != null) {
            folder.forgetComparison();
        }
        return checking;
    }

    /** A command line that cannot be parsed never reaches its gate, whose last pass must go all the same. */
    static void withdrawLastPass(List<String> arguments, String why) {
        GateResult refused = GateResult.ofError(new BadInputException(why));
        GateFolder folder = new GateFolder(valueOf("--out", arguments).orElse(GateCommand.DEFAULT_OUT));
        boolean isGate = arguments.get(0).equals("gate");
        Stream.concat(Stream.of(folder.junit()).filter(file -> isGate), valueOf("--junit", arguments).stream())
                .filter(GateFolder::isOurJunit)
                .forEach(file -> AtomicFile.write(file, refused.junit()));
        if (isGate && folder.isOurMarkdown()) {
            folder.write(refused);
        }
        if (isGate) {
            folder.forgetComparison();
            valueOf("--verdict", arguments)
                    .ifPresent(file -> AtomicFile.write(file, refused.asProperties(folder.ourFiles())));
        }
    }

    private static Optional<Path> valueOf(String option, List<String> arguments) {
        List<String> words = arguments.stream()
                .flatMap(word -> word.startsWith(option + "=") ? Stream.of(word.split("=", 2)) : Stream.of(word))
                .toList();
        int at = words.indexOf(option) + 1;
        return at == 0 || at == words.size() ? Optional.empty() : Optional.of(Path.of(words.get(at)));
    }

    /** Does the work, and puts its result or its failure in the files. */
    GateResult record(Callable<GateResult> work) throws Exception {
        try {
            GateResult result = work.call();
            write(result);
            return result;
        } catch (BadInputException | WorkFailedException e) {
            write(GateResult.ofError(e));
            throw e;
        }
    }

    /** Prints the result, ends a failure with a line that names the worst row, and returns the exit status. */
    static int print(GateResult result, boolean asMarkdown, Console console) {
        console.print(asMarkdown ? result.markdown() : result.report());
        result.reason().lines().reduce((line, next) -> next).ifPresent(last -> console.say("clockbench: " + last));
        return status(result);
    }

    static int status(GateResult result) {
        return switch (result.ending()) {
            case PASSED, WARNED -> 0;
            case FAILED -> Main.PROBLEM_FOUND;
            case UNCHECKED -> Console.BAD_INPUT;
            case BROKEN -> Console.WORK_FAILED;
        };
    }

    private void write(GateResult result) {
        if (junit != null) {
            AtomicFile.write(junit, result.junit());
        }
        if (folder != null) {
            folder.write(result);
        }
    }
}
