package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.gate.Check;
import clockbench.gate.GateFolder;
import clockbench.gate.GateReport;
import clockbench.gate.JunitReport;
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
    static final String UNFINISHED = "the gate began, and has not finished; it may have been stopped";

    static Checking begin(@Nullable Path junit, boolean warnOnly, Console console) {
        Checking checking = new Checking(junit, warnOnly, console);
        checking.write(JunitReport.ofError(UNFINISHED));
        return checking;
    }

    /** A command line that cannot be parsed never reaches its gate, whose last pass must go all the same. */
    static void withdrawLastPass(List<String> arguments, String why) {
        Stream<Path> own = arguments.get(0).equals("gate")
                ? Stream.of(new GateFolder(valueOf("--out", arguments).orElse(GateCommand.DEFAULT_OUT)).junit())
                : Stream.empty();
        Stream.concat(own, valueOf("--junit", arguments).stream())
                .filter(GateFolder::isOurJunit)
                .forEach(file -> AtomicFile.write(file, JunitReport.ofError(why)));
    }

    private static Optional<Path> valueOf(String option, List<String> arguments) {
        List<String> words = arguments.stream()
                .flatMap(word -> word.startsWith(option + "=") ? Stream.of(word.split("=", 2)) : Stream.of(word))
                .toList();
        int at = words.indexOf(option) + 1;
        return at == 0 || at == words.size() ? Optional.empty() : Optional.of(Path.of(words.get(at)));
    }

    /** Returns the work's exit status, and puts its failure in the JUnit file. */
    int recording(Callable<Integer> work) throws Exception {
        try {
            return work.call();
        } catch (BadInputException | WorkFailedException e) {
            write(JunitReport.ofError(String.valueOf(e.getMessage())));
            throw e;
        }
    }

    /** Returns the exit status. */
    int end(List<Check> checks) {
        console.print(GateReport.text(checks, warnOnly));
        write(JunitReport.of(checks, warnOnly));
        return switch (warnOnly ? Check.Outcome.PASS : Check.worst(checks)) {
            case FAIL -> Main.PROBLEM_FOUND;
            case OPEN -> console.fail(new BadInputException(GateReport.firstOpen(checks)));
            case PASS, NOTE, WARN -> 0;
        };
    }

    int skip(String why) {
        console.print(GateReport.skipped(why));
        write(JunitReport.ofSkipped(why));
        return 0;
    }

    void write(String xml) {
        if (junit != null) {
            AtomicFile.write(junit, xml);
        }
    }
}
