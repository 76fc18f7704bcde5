package clockbench.cli;

import clockbench.bench.Catalogue;
import clockbench.doctor.Diagnosis;
import clockbench.doctor.DoctorReport;
import clockbench.doctor.Evidence;
import clockbench.doctor.Finding.Severity;
import clockbench.doctor.SnapshotFolder;
import clockbench.doctor.paste.Paste;
import clockbench.doctor.paste.PasteFile;
import clockbench.document.Block;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.HostFiles;
import clockbench.host.HostReader;
import clockbench.io.AtomicFile;
import clockbench.jvm.Jvm;
import clockbench.measure.Prober;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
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
            paramLabel = "DIR|FILE|-",
            description =
                    "Diagnose another machine: from a folder that --capture wrote, or from pasted terminal text in a"
                            + " file or on standard input.")
    private @Nullable Path snapshot;

    @Option(
            names = "--jvm",
            paramLabel = "PATH",
            description = "Measure in this JVM, from Java 8 up: a java executable or a JDK's folder.")
    private @Nullable String jvm;

    @Option(names = "--expect", paramLabel = "CLOCKSOURCE", description = "Exit with 1 on any other clocksource.")
    private @Nullable String expect;

    @Option(names = "--strict", description = "Exit with 1 on a warning or an unknown verdict too.")
    private boolean strict;

    @Override
    public Integer call() {
        if (expect != null && !expect.strip().matches("\\w[\\w.-]*")) {
            throw new BadInputException("--expect takes one clocksource's name, such as tsc, not '" + expect + "'");
        }
        if (snapshot == null) {
            Jvm measured = jvm == null ? Jvm.byDefault() : Jvm.at(jvm, List.of());
            if (jvm == null) {
                measured.choiceInWords().ifPresent(Console.of(spec)::say);
            }
            measured.options().leftOutInWords().ifPresent(Console.of(spec)::say);
            measured.requireStarts();
            SnapshotFolder seen = examine(measured);
            return diagnose(
                    evidence(HostReader.live(seen.files()).with(Fact.JDK, measured.version()), seen),
                    Diagnosis::of,
                    List.of(new Block.Paragraph(
                            "Measured in Java " + measured.version() + ", at " + measured.executable() + ".")));
        }
        if (capture != null || jvm != null) {
            throw new BadInputException((capture != null ? "--capture saves" : "--jvm measures")
                    + " this machine and --snapshot reads another; give only one");
        }
        if (!snapshot.toString().equals("-") && Files.isDirectory(snapshot)) {
            SnapshotFolder saved = SnapshotFolder.read(snapshot);
            return diagnose(evidence(HostReader.read(saved.files()), saved), Diagnosis::of, List.of());
        }
        Paste paste = PasteFile.read(snapshot);
        return diagnose(Evidence.of(paste), seen -> Diagnosis.ofPasted(seen, paste.recognised()), List.of());
    }

    private static Evidence evidence(Host host, SnapshotFolder seen) {
        return Evidence.of(host, seen.files().clocksource(), seen.probes());
    }

    private int diagnose(Evidence seen, Function<Evidence, Diagnosis> doctor, List<Block> provenance) {
        Evidence evidence =
                expect == null ? seen : seen.expecting(expect.strip().toLowerCase(Locale.ROOT));
        Diagnosis diagnosis = doctor.apply(evidence);
        Console console = Console.of(spec);
        console.print(
                format == TextOrJson.JSON
                        ? DoctorReport.json(evidence, diagnosis)
                        : Markup.text().render(DoctorReport.document(evidence, diagnosis, provenance)));
        if (diagnosis.verdict() == Diagnosis.Verdict.UNKNOWN) {
            console.say("Warning: the read path was not measured, so this is no clean bill of health.");
        }
        // An unknown verdict always comes with a warning.
        boolean failed = diagnosis.has(Severity.PROBLEM) || (strict && diagnosis.has(Severity.WARNING));
        return failed ? Main.PROBLEM_FOUND : 0;
    }

    private SnapshotFolder examine(Jvm measured) {
        if (capture != null) {
            AtomicFile.requireFreshFolder(capture, "--capture");
        }
        HostFiles files = HostFiles.live();
        // The waits would take a second or two, and bear on no finding.
        List<String> clocks = Catalogue.names(Catalogue.Suite.ALL).stream()
                .filter(name -> !Catalogue.is(Catalogue.Kind.WAIT, name))
                .toList();
        SnapshotFolder seen = new SnapshotFolder(files, Prober.run(measured, files, clocks));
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
