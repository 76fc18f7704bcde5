package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.result.Run;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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
                arguments(
                        new InternalError(new IllegalStateException(new OutOfMemoryError())),
                        "too small for this input"),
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

    @Tag("process")
    @ParameterizedTest
    @ValueSource(strings = {"-Xmx4m", "-Xmx12m"})
    void aHeapThatIsTooSmallEndsInAMessageWithTheRemedy(String heap, @TempDir Path folder) {
        Path runs = Fixtures.save(
                folder,
                IntStream.range(0, 3000)
                        .mapToObj(i -> Fixtures.run("m" + i, 30))
                        .toArray(Run[]::new));
        Ended ended =
                Ended.java(Map.of(), heap, "-XX:+UseSerialGC", Main.class.getName(), "report", runs, "--format=html");

        assertThat(ended.status()).as(ended.err()).isEqualTo(3);
        assertThat(ended.err()).contains("CLOCKBENCH_JAVA_OPTIONS=-Xmx512m").doesNotContain("OutOfMemoryError");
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
