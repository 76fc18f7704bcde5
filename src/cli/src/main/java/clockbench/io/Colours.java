package clockbench.io;

import java.util.regex.Pattern;

/** The escape codes that come along with text saved from a terminal. */
public final class Colours {
    private static final Pattern CODE = Pattern.compile("\\e\\[[\\d;]*+[mK]");

    private Colours() {}

    public static String removedFrom(String text) {
        return CODE.matcher(text).replaceAll("");
    }
}
