package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** Runs a command in this JVM. */
public final class Cli {
    private Cli() {}

    public static Ended run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new Console(new PrintWriter(out), new PrintWriter(err)),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Ended(status, out.toString(), err.toString());
    }

    /** Returns the checks of a gate that must end with no verdict. */
    public static String unchecked(Object... arguments) {
        Ended ended = run(arguments);
        assertThat(ended.status()).as(ended.toString()).isEqualTo(2);
        assertThat(ended.words()).containsIgnoringCase("could not check");
        assertThat(ended.err()).contains("clockbench: ");
        return ended.words();
    }

    /** Returns the one-line message of a command that must be refused as bad input. */
    public static String refused(Object... arguments) {
        Ended ended = run(arguments);
        assertThat(ended.status()).as(ended.toString()).isEqualTo(2);
        assertThat(ended.out()).isEmpty();
        assertThat(ended.err()).hasLineCount(1);
        return ended.err();
    }
}
