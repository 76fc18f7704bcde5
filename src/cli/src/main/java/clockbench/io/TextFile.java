package clockbench.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Reads an input file whole. */
public final class TextFile {
    public static final int MAX_BYTES = 64 << 20;
    public static final String STANDARD_INPUT = "standard input";

    private TextFile() {}

    public static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            requireSmall(file.toString(), Files.size(file));
            // The stream's way takes four times a file's size in memory, and is for pipes, which have no size.
            return Files.size(file) > 0 ? withoutMarks(Files.readString(file)) : read(file.toString(), in);
        } catch (CharacterCodingException e) {
            throw notUtf8(file.toString());
        } catch (IOException e) {
            throw new BadInputException("cannot read " + file + ": " + Causes.of(e) + "; check the path");
        }
    }

    public static String readStandardInput() {
        try {
            return read(STANDARD_INPUT, System.in);
        } catch (IOException e) {
            throw new BadInputException("cannot read " + STANDARD_INPUT + ": " + Causes.of(e) + "; name a file");
        }
    }

    private static String read(String origin, InputStream in) throws IOException {
        // A pipe has no size, so the limit is checked on what was read.
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        requireSmall(origin, bytes.length);
        try {
            return withoutMarks(
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            throw notUtf8(origin);
        }
    }

    /** Files that were pasted together have a byte order mark at the start of each. */
    private static String withoutMarks(String text) {
        return text.replace("\uFEFF", "");
    }

    private static BadInputException notUtf8(String origin) {
        return new BadInputException(origin + " is not UTF-8 text; save it as UTF-8 (in a spreadsheet: CSV UTF-8)");
    }

    private static void requireSmall(String origin, long bytes) {
        if (bytes > MAX_BYTES) {
            throw new BadInputException(origin + " is over 64 MB, the limit for an input file; split it");
        }
    }

    /** Returns a short name for a text's content. */
    public static String digest(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, 8);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
