package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    @Test
    void helpIsACommandToo() {
        assertThat(Cli.run("help", "run").ok())
                .isEqualTo(Cli.run("run", "--help").ok());
        assertThat(Cli.run("help").ok()).isEqualTo(Cli.run("--help").ok()).contains("doctor");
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
