package clockbench.measure;

import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import clockbench.files.ProbeFile;
import clockbench.host.HostFiles;
import clockbench.host.HostReader;
import clockbench.probe.ProbeMain;
import clockbench.probe.Probes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Runs the probes in a JVM of their own. */
public final class Prober {
    static final double SECONDS = 2;

    private Prober() {}

    public static Probes run(Jvm jvm, HostFiles host, Collection<String> benchmarks) {
        List<String> arguments = new ArrayList<>(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                ProbeMain.class.getName(),
                Long.toString(HostReader.tscHertz(host))));
        arguments.addAll(benchmarks);
        Child.Ended ended;
        try {
            ended = Child.run(
                    new ProcessBuilder(jvm.command(arguments)).redirectError(ProcessBuilder.Redirect.INHERIT));
        } catch (IOException e) {
            throw new WorkFailedException("cannot start the probes: " + Causes.of(e), e);
        }
        Child.holdIfStopping();
        if (ended.status() != 0) {
            throw new WorkFailedException("the probes' JVM ended with status " + ended.status()
                    + "; check any --jvm-arg, and that the machine has 200 MB of memory free");
        }
        return ProbeFile.read(
                "the probes' output",
                ended.output()
                        .lines()
                        .filter(line -> line.startsWith(ProbeMain.LINE_PREFIX))
                        .map(line -> line.substring(ProbeMain.LINE_PREFIX.length()))
                        .collect(Collectors.joining("\n")));
    }
}
