package clockbench.doctor.paste;

import clockbench.error.BadInputException;
import clockbench.host.Host;
import clockbench.host.HostFiles;
import clockbench.probe.Probes;
import java.util.List;

/**
 * A machine as far as text that was pasted from its terminal shows it.
 *
 * @param probes what strace or pg_test_timing found wrong
 * @param callsTscUnstable whether any line does, in whatever form: enough to bar a switch, though not for a diagnosis
 * @param namesAreUnreadable whether the files that name the clocksources cannot be read there, so that asking is in vain
 * @param recognised what was found, in words, so that the reader can tell what was not
 */
public record Paste(
        Host host,
        String clocksource,
        Probes probes,
        boolean callsTscUnstable,
        boolean namesAreUnreadable,
        List<String> recognised) {
    /** The container that a gVisor sandbox is reported as. */
    public static final String GVISOR = "gVisor";

    /** Several times the kernel's whole log. */
    private static final int MAX_LENGTH = 4 << 20;

    /** Reads the text; {@code origin} names it in messages. */
    public static Paste of(String origin, String text) {
        if (text.length() > MAX_LENGTH) {
            throw new BadInputException(origin + " is over 4 MB, the limit for pasted text; cut a long log down with"
                    + " grep -iE 'clocksource|tsc'");
        }
        PasteReader reader = new PasteReader(origin);
        HostFiles.plain(text).lines().forEach(reader::read);
        return reader.paste();
    }
}
