package clockbench.measure;

import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.io.Child;
import clockbench.jvm.Jvm;
import clockbench.measure.forks.Loopback;
import clockbench.measure.suite.Blackhole;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** JMH's own command line, with the options that our forks need put before the user's. */
public final class PlainJmh {
    private PlainJmh() {}

    public static void run(String... arguments) throws IOException {
        try {
            CommandLineOptions options = new CommandLineOptions(Stream.of(arguments)
                    .map(argument -> argument.replaceFirst("^--jvm(?==|$)", "-jvm"))
                    .toArray(String[]::new));
            if (options.shouldHelp()
                    || options.shouldList()
                    || options.shouldListWithParams()
                    || options.shouldListProfilers()
                    || options.shouldListResultFormats()) {
                org.openjdk.jmh.Main.main(arguments);
            } else {
                Loopback.require();
                Child.killAllAtExit();
                benchmark(options);
            }
        } catch (CommandLineOptionException e) {
            throw new BadInputException(e.getMessage() + "; clockbench jmh -h lists JMH's flags");
        } catch (NoBenchmarksException e) {
            throw new BadInputException("no benchmark matches; clockbench jmh -l lists them");
        } catch (RunnerException e) {
            throw new WorkFailedException("JMH stopped: " + e.getMessage(), e);
        }
    }

    private static void benchmark(CommandLineOptions options) throws RunnerException {
        Jvm jvm = options.getJvm().hasValue() ? Jvm.at(options.getJvm().get(), List.of()) : Jvm.byDefault();
        jvm.notices().forEach(System.err::println);
        // Forks inherit this JVM's options unless told otherwise, but an older JVM would reject
        // those that our own needs.
        List<String> ours = options.getJvmArgs().hasValue()
                ? List.of()
                : ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .filter(argument -> !argument.matches("--(sun-misc|enable-native).*|-Dj(ava.io|na).tmpdir=.*"))
                        .toList();
        Collection<String> first = options.getJvmArgsPrepend().orElse(List.of());
        Collection<String> middle = options.getJvmArgs().orElse(List.of());
        List<String> users = Stream.of(
                        ours, first, middle, options.getJvmArgsAppend().orElse(List.of()))
                .flatMap(Collection::stream)
                .toList();
        if (!Blackhole.isChosen() && !jvm.hasCompilerBlackholes()) {
            Blackhole.FULL_DONTINLINE.select();
        }
        List<String> launch = jvm.with(ours).launch(jvm.with(users).fixedHeap());
        Stream<String> before = Stream.concat(launch.stream().skip(1), first.stream());
        JmhLock.take(System.err::println).handOver();
        new Runner(new OptionsBuilder()
                        .parent(options)
                        .jvm(launch.get(0))
                        .jvmArgsPrepend(before.toArray(String[]::new))
                        .jvmArgs(middle.toArray(String[]::new))
                        .build())
                .run();
    }
}
