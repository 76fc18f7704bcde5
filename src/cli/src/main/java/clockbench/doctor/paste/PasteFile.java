package clockbench.doctor.paste;

import clockbench.io.TextFile;
import java.nio.file.Path;

/** Reads pasted terminal text from a file, or from standard input where the name is a dash. */
public final class PasteFile {
    private PasteFile() {}

    public static Paste read(Path file) {
        return file.toString().equals("-")
                ? Paste.of(TextFile.STANDARD_INPUT, TextFile.readStandardInput())
                : Paste.of(file.toString(), TextFile.read(file));
    }
}
