package clockbench.cli;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.DoctorReport;
import clockbench.doctor.Evidence;
import clockbench.doctor.process.ProcessDiagnosis;
import clockbench.document.Block;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.jvm.Jvm;
import clockbench.measure.Examination;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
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
            names = "--pid",
            paramLabel = "PID",
            description =
                    "Tell whether this running JVM's reads are fast, and whether the preload library answers them."
                            + " It attaches nothing.")
    private @Nullable Long pid;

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

    @Option(names = "--verbose", description = "Also print every note, the measurements and the machine's facts.")
    private boolean verbose;

    @Override
    public Integer call() {
        if (expect != null && !expect.strip().matches("\\w[\\w.-]*")) {
            throw new BadInputException("--expect takes one clocksource's name, such as tsc, not '" + expect + "'");
        }
        if (pid != null) {
            return diagnoseProcess(pid);
        }
        if (snapshot != null) {
            if (capture != null || jvm != null) {
                throw new BadInputException((capture != null ? "--capture saves" : "--jvm measures")
                        + " this machine and --snapshot reads another; give only one");
            }
            return print(Evidence.read(snapshot), List.of());
        }
        Jvm measured = measuredJvm();
        measured.notices().forEach(Console.of(spec)::say);
        return print(
                Examination.of(measured, capture),
                List.of(new Block.Paragraph(
                        "Measured in Java " + measured.version() + ", at " + measured.executable() + ".")));
    }

    private Jvm measuredJvm() {
        return jvm == null ? Jvm.byDefault() : Jvm.at(jvm, List.of());
    }

    private int diagnoseProcess(long process) {
        if (snapshot != null || capture != null || expect != null) {
            throw new BadInputException(
                    "--pid looks at one process, while --snapshot, --capture and --expect are about a"
                            + " machine; run the doctor once for each");
        }
        Console console = Console.of(spec);
        ProcessDiagnosis diagnosis =
                ProcessDiagnosis.of(process, () -> Examination.verdictOnMachine(measuredJvm(), console::say));
        console.print(
                format == TextOrJson.JSON ? diagnosis.json() : Markup.terminal().render(diagnosis.document()));
        return diagnosis.fails(strict) ? Main.PROBLEM_FOUND : 0;
    }

    private int print(Evidence seen, List<Block> provenance) {
        Evidence evidence =
                expect == null ? seen : seen.expecting(expect.strip().toLowerCase(Locale.ROOT));
        Diagnosis diagnosis = Diagnosis.of(evidence);
        Console console = Console.of(spec);
        if (format == TextOrJson.JSON) {
            console.print(DoctorReport.json(evidence, diagnosis));
        } else {
            console.print(Markup.terminal()
                    .render(
                            verbose
                                    ? DoctorReport.document(evidence, diagnosis, provenance)
                                    : DoctorReport.firstScreen(diagnosis)));
        }
        if (diagnosis.verdict() == Diagnosis.Verdict.UNKNOWN) {
            console.say("Warning: the clock's speed was not measured, so this is no clean bill of health.");
        }
        return diagnosis.fails(strict) ? Main.PROBLEM_FOUND : 0;
    }
}
