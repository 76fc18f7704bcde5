package sample;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/**
 * Says how this build differs from the base, so that one source stands for many commits with the same rows. A setting
 * is a system property such as {@code -Dsample.work=1.5}, or the same line in a {@code change.properties} in the jar.
 */
final class Change {
    private static final Properties IN_THE_JAR = new Properties();

    static {
        try (InputStream in = Change.class.getResourceAsStream("/change.properties")) {
            if (in != null) {
                IN_THE_JAR.load(in);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Change() {}

    static double number(String name, double inTheBase) {
        String key = "sample." + name;
        return Double.parseDouble(System.getProperty(key, IN_THE_JAR.getProperty(key, Double.toString(inTheBase))));
    }

    /** Returns an amount of work times the factor {@code sample.work}. */
    static int work(int inTheBase) {
        return (int) Math.round(inTheBase * number("work", 1));
    }
}
