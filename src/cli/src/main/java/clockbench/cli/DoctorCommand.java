package clockbench.cli;

import clockbench.bench.Catalogue;
import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.files.AtomicFile;
import clockbench.files.SnapshotFolder;
import clockbench.host.Clocksources;
import clockbench.host.Host;
import clockbench.host.HostFiles;
import clockbench.host.HostReader;
import clockbench.measure.Jvm;
import clockbench.measure.Prober;
import clockbench.report.DoctorReport;
import clockbench.report.Markup;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(description = "Tell in a few seconds whether this machine's clock is fast and sound, and what to do.")
final class DoctorCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
    private TextOrJson format = TextOrJson.TEXT;

    @Option(
            names = "--capture",
            paramLabel = "DIR",
            description = "Also save a snapshot that is safe to attach to a bug report.")
    private @Nullable Path capture;

    @Option(
            names = "--snapshot",
            paramLabel = "DIR",
            description = "Diagnose a saved snapshot instead of this machine.")
    private @Nullable Path snapshot;

    @Override
    public Integer call() {
        if (capture != null && snapshot != null) {
            throw new BadInputException("--capture saves this machine and --snapshot reads another; give only one");
        }
        Console console = Console.of(spec);
        SnapshotFolder seen = snapshot != null ? SnapshotFolder.read(snapshot) : examine();
        Host host = snapshot != null ? HostReader.read(seen.files()) : HostReader.live(seen.files());
        Evidence evidence = Evidence.of(host, seen.files().clocksource(), seen.probes());
        Diagnosis diagnosis = Diagnosis.of(evidence);
        console.print(
                format == TextOrJson.JSON
                        ? DoctorReport.json(evidence, diagnosis)
                        : Markup.text().render(DoctorReport.document(evidence, diagnosis)));
        if (diagnosis.verdict() == Diagnosis.Verdict.UNKNOWN) {
            console.say("Warning: the read path was not measured, so this is no clean bill of health.");
        }
        return diagnosis.verdict().isProblem() ? Main.PROBLEM_FOUND : 0;
    }

    private SnapshotFolder examine() {
        if (capture != null) {
            AtomicFile.requireFreshFolder(capture, "--capture");
        }
        HostFiles files = HostFiles.live();
        SnapshotFolder seen =
                new SnapshotFolder(files, Prober.run(Jvm.current(), files, Catalogue.names(Catalogue.Suite.ALL)));
        if (!Clocksources.current().equals(files.clocksource())) {
            throw new WorkFailedException(
                    "the clocksource changed while it was probed; run again once any sweep has ended");
        }
        if (capture != null) {
            seen.write(capture);
        }
        return seen;
    }
}
