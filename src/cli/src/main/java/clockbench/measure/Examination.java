package clockbench.measure;

import clockbench.bench.Catalogue;
import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.doctor.SnapshotFolder;
import clockbench.error.WorkFailedException;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.host.HostFiles;
import clockbench.host.HostReader;
import clockbench.io.AtomicFile;
import clockbench.jvm.Jvm;
import clockbench.jvm.Preload;
import clockbench.measure.forks.Prober;
import clockbench.probe.Probes;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers the doctor's evidence on this machine. */
public final class Examination {
    private Examination() {}

    /** Also saves a snapshot, if {@code capture} names a folder. */
    public static Evidence of(Jvm jvm, @Nullable Path capture) {
        if (capture != null) {
            AtomicFile.requireFreshFolder(capture, "--capture");
        }
        jvm.requireStarts();
        HostFiles files = HostFiles.live();
        // The waits would take a second or two, and bear on no finding.
        List<String> clocks = Catalogue.names(Catalogue.Suite.ALL).stream()
                .filter(name -> !Catalogue.is(Catalogue.Kind.WAIT, name))
                .toList();
        Probes probes = Prober.run(jvm, files, clocks);
        Evidence bare = Evidence.of(HostReader.live(files).with(Fact.JDK, jvm.version()), files.clocksource(), probes);
        Evidence evidence = !bare.callsForPreload()
                ? bare
                : Preload.find()
                        .map(preload -> bare.with(Prober.tryOut(preload, jvm)))
                        .orElse(bare);
        if (!Clocksources.current().equals(files.clocksource())) {
            throw new WorkFailedException(
                    "the clocksource changed while it was probed; run again once any sweep has ended");
        }
        if (capture != null) {
            new SnapshotFolder(files, probes).write(capture);
        }
        return Preload.isInEnvironment() ? evidence.withPreloadInEnvironment() : evidence;
    }

    /** Probes the machine's own clock, and no other. A pod may leave no room for the probes' JVM, and the verdict is then unknown. */
    public static Diagnosis.Verdict verdictOnMachine(Jvm jvm, Consumer<String> warn) {
        HostFiles files = HostFiles.live();
        try {
            Probes probes = Prober.run(jvm.withoutOptions(), files, List.of());
            return Diagnosis.of(Evidence.of(HostReader.live(files), files.clocksource(), probes))
                    .verdict();
        } catch (WorkFailedException e) {
            warn.accept("Warning: " + e.getMessage());
            return Diagnosis.Verdict.UNKNOWN;
        }
    }
}
