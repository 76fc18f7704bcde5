package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MainTest {
    @Test
    void helpIsACommandToo() {
        assertThat(Cli.run("help", "run").ok())
                .isEqualTo(Cli.run("run", "--help").ok());
        assertThat(Cli.run("help").ok()).isEqualTo(Cli.run("--help").ok()).contains("doctor");
    }

    static Stream<Arguments> failures() {
        return Stream.of(
                arguments(new OutOfMemoryError("Java heap space"), "CLOCKBENCH_JAVA_OPTIONS"),
                arguments(new OutOfMemoryError("unable to create native thread: possibly out of memory"), "ulimit -u"),
                arguments(new NoClassDefFoundError("a.B"), "unexpected"));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aFailureOfTheJvmIsNotTakenForAProblemFound(Error failure, String said) {
        StringWriter err = new StringWriter();
        int status = new Console(new PrintWriter(new StringWriter()), new PrintWriter(err)).guard(() -> {
            throw failure;
        });
        assertThat(status).isEqualTo(3);
        assertThat(err.toString()).contains(said);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            docter            | did you mean clockbench doctor?
            rnu --out x       | did you mean clockbench run?
            Report a.csv      | did you mean clockbench report?
            help comapre      | did you mean clockbench compare?
            comp              | did you mean clockbench compare?
            swep              | did you mean clockbench-sweep?
            frobnicate        | there is no command 'frobnicate'; see clockbench --help
            sweep --rounds 2  | sudo clockbench-sweep
            help sweep        | clockbench-sweep --help
            doctor --strikt   | did you mean --strict
            """)
    void aNearMissIsPointedToTheRightThing(String typed, String answer) {
        assertThat(Cli.refused((Object[]) typed.split(" "))).contains(answer);
    }
}
