package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.gate.Check;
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
 * Says how a gate's checks came out: on the console, as JUnit XML and as an exit status. From its making, the JUnit file
 * shows no pass but one that these checks gave.
 */
record Checking(@Nullable Path junit, boolean warnOnly, Console console) {
    static Checking begin(@Nullable Path junit, boolean warnOnly, Console console) {
        Checking checking = new Checking(junit, warnOnly, console);
        checking.write(GateResult.UNFINISHED);
        return checking;
    }

    /** A command line that cannot be parsed never reaches its gate, whose last pass must go all the same. */
    static void withdrawLastPass(List<String> arguments, String why) {
        GateResult refused = GateResult.ofError(new BadInputException(why));
        GateFolder folder = new GateFolder(valueOf("--out", arguments).orElse(GateCommand.DEFAULT_OUT));
        Stream<Path> own = arguments.get(0).equals("gate") ? Stream.of(folder.junit()) : Stream.empty();
        Stream.concat(own, valueOf("--junit", arguments).stream())
                .filter(GateFolder::isOurJunit)
                .forEach(file -> AtomicFile.write(file, refused.junit()));
        if (arguments.get(0).equals("gate")) {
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

    /** Returns what the work does, and puts its failure in the JUnit file. */
    <T> T recording(Callable<T> work) throws Exception {
        try {
            return work.call();
        } catch (BadInputException | WorkFailedException e) {
            write(GateResult.ofError(e));
            throw e;
        }
    }

    /** Returns the exit status. */
    int end(List<Check> checks) {
        GateResult result = GateResult.of(checks, List.of(), warnOnly);
        write(result);
        return print(result, console);
    }

    /** Returns the exit status. */
    static int print(GateResult result, Console console) {
        console.print(result.report());
        return result.ending() == GateResult.Ending.UNCHECKED
                ? console.fail(new BadInputException(result.reason()))
                : status(result);
    }

    static int status(GateResult result) {
        return switch (result.ending()) {
            case PASSED, WARNED -> 0;
            case FAILED -> Main.PROBLEM_FOUND;
            case UNCHECKED -> Console.BAD_INPUT;
            case BROKEN -> Console.WORK_FAILED;
        };
    }

    void write(GateResult result) {
        if (junit != null) {
            AtomicFile.write(junit, result.junit());
        }
    }
}
