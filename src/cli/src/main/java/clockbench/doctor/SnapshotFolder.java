package clockbench.doctor;

import clockbench.error.BadInputException;
import clockbench.host.HostFiles;
import clockbench.io.AtomicFile;
import clockbench.io.TextFile;
import clockbench.probe.ProbeText;
import clockbench.probe.Probes;
import clockbench.result.store.ProbeFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** A machine as the doctor saw it: its files at their usual paths, and what the probes found. */
public record SnapshotFolder(HostFiles files, Probes probes) {
    private static final String PROBES = "probe.properties";

    public static SnapshotFolder read(Path folder) {
        Path probes = folder.resolve(PROBES);
        HostFiles files = HostFiles.snapshot(folder);
        if (!Files.exists(probes) && files.files().isEmpty()) {
            throw new BadInputException(
                    folder + " contains none of a snapshot's files; give the folder that --capture wrote");
        }
        return new SnapshotFolder(
                files, Files.exists(probes) ? ProbeFile.read(probes.toString(), TextFile.read(probes)) : Probes.NONE);
    }

    public void write(Path folder) {
        files.files().forEach((path, text) -> AtomicFile.write(folder.resolve(path), text));
        AtomicFile.write(folder.resolve(PROBES), ProbeText.write(probes));
    }
}
