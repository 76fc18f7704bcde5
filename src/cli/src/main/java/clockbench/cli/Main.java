package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.jvm.Restart;
import clockbench.measure.PlainJmh;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code clockbench} command. */
@Command(
        name = "clockbench",
        description = "What reading the time costs a JVM on this machine, and what to do about it.",
        footer = {
            "%nTo measure every clocksource (each timer that Linux can read the time from), run clockbench-sweep.",
            "Exit status: 0 fine; 1 a check failed or the doctor found a problem; 2 bad usage or input; 3 the work failed."
        })
public final class Main {
    static final int PROBLEM_FOUND = 1;

    private static final String SWEEP = "sweep";
    private static final Map<String, Supplier<Object>> COMMANDS = new LinkedHashMap<>();

    static {
        COMMANDS.put("doctor", DoctorCommand::new);
        COMMANDS.put("run", RunCommand::new);
        COMMANDS.put("gate", GateCommand::new);
        COMMANDS.put("jmh", JmhCommand::new);
        COMMANDS.put("conduct", ConductCommand::new);
        COMMANDS.put("report", ReportCommand::new);
        COMMANDS.put("compare", CompareCommand::new);
        COMMANDS.put("check", CheckCommand::new);
        COMMANDS.put("publish", PublishCommand::new);
        COMMANDS.put("impact", ImpactCommand::new);
    }

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] args) {
        if (args.length > 0 && List.of("run", "gate", "jmh", "conduct").contains(args[0]) && Restart.isNeeded()) {
            System.exit(Console.system().guard(() -> Restart.run(Main.class, args)));
        }
        System.exit(run(Console.system(), args));
    }

    static int run(Console console, String... args) {
        return console.guard(() -> dispatch(console, args));
    }

    private static int dispatch(Console console, String... args) throws IOException {
        if (args.length > 0 && args[0].equals("help")) {
            return args.length == 1 ? dispatch(console, "--help") : dispatch(console, args[1], "-h");
        }
        if (args.length > 0 && !args[0].startsWith("-") && !COMMANDS.containsKey(args[0])) {
            return console.fail(new BadInputException(noSuchCommand(args[0])));
        }
        CommandLine line = new CommandLine(new Main());
        line.getCommandSpec().version("clockbench " + Main.class.getPackage().getImplementationVersion());
        // Building every command would add a tenth of a second to each start.
        boolean named = args.length > 0 && COMMANDS.containsKey(args[0]);
        COMMANDS.forEach((name, command) -> {
            if (!named || name.equals(args[0])) {
                line.addSubcommand(name, command.get());
            }
        });
        line.setOut(console.out())
                .setErr(console.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, given) -> {
                    BadInputException error = usageError(e);
                    if (named
                            && List.of("gate", "check").contains(args[0])
                            && !List.of(args).contains("--dry-run")) {
                        Checking.withdrawLastPass(List.of(args), String.valueOf(error.getMessage()));
                    }
                    return console.fail(error);
                })
                .setExecutionExceptionHandler((e, command, parsed) -> console.fail(e));
        if (named && args[0].equals("jmh")) {
            PlainJmh.run(Arrays.copyOfRange(args, 1, args.length));
            return 0;
        }
        if (args.length == 0) {
            line.usage(console.err());
            return Console.BAD_INPUT;
        }
        return line.execute(args);
    }

    private static String noSuchCommand(String typed) {
        // The launcher starts the sweep itself, so this is reached only by java -jar.
        if (typed.equals(SWEEP)) {
            return "the sweep is a script of its own, in the tarball's bin folder: run sudo clockbench-sweep,"
                    + " or see clockbench-sweep --help";
        }
        Stream<String> listed = COMMANDS.entrySet().stream()
                .filter(command -> !isHidden(command.getValue().get()))
                .map(Map.Entry::getKey);
        return "there is no command '" + typed + "'; "
                + Spelling.nearest(
                                typed,
                                Stream.concat(listed, Stream.of(SWEEP, "help")).toList())
                        .map(name -> "did you mean clockbench" + (name.equals(SWEEP) ? "-" : " ") + name + "?")
                        .orElse("see clockbench --help");
    }

    private static boolean isHidden(Object command) {
        return new CommandLine(command).getCommandSpec().usageMessage().hidden();
    }

    private static BadInputException usageError(ParameterException e) {
        String command = e.getCommandLine().getCommandSpec().qualifiedName().replace(" conduct", "-sweep");
        String guess = e instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()
                ? Spelling.nearest(
                                unmatched.getUnmatched().get(0).split("=", 2)[0],
                                e.getCommandLine().getCommandSpec().optionsMap().keySet().stream()
                                        .filter(name -> name.startsWith("--"))
                                        .toList())
                        .map(name -> " (did you mean " + name + "?)")
                        .orElse("")
                : "";
        return new BadInputException(e.getMessage() + guess + "; see " + command + " --help");
    }
}
