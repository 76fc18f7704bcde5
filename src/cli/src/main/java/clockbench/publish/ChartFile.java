package clockbench.publish;

import clockbench.io.TextFile;
import java.util.regex.Pattern;

/** Tells a chart that we may replace from a picture that somebody made, or drew on. */
final class ChartFile {
    private static final String SEAL = "<!-- clockbench ";

    /** How the charts of the first release begin, which have no seal. */
    private static final Pattern UNSEALED = Pattern.compile(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"760\" height=\"\\d+\" role=\"img\">\\s*<style>\\s*:root \\{ --ink: #1c2430;");

    private ChartFile() {}

    static String sealed(String svg) {
        return svg + SEAL + TextFile.digest(svg) + " -->\n";
    }

    static boolean isOurs(String stored) {
        int seal = stored.lastIndexOf(SEAL);
        return seal < 0 ? UNSEALED.matcher(stored).lookingAt() : stored.equals(sealed(stored.substring(0, seal)));
    }
}
