package clockbench.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class OutcomeTest {
    @Test
    void aFailedCheckIsItsLine() {
        assertThat(new Outcome(1, "PASS  a\nFAIL  b\nThe gate failed.\n").failedChecks())
                .containsExactly("FAIL  b");
    }

    @Test
    void aJvmThatCannotStartIsNoFailedCheck() {
        assertThatThrownBy(new Outcome(1, "Error occurred during initialization of VM\n")::failedChecks)
                .isInstanceOf(CannotCheckException.class)
                .hasMessageContaining("status 1");
    }

    @Test
    void anErrorNamesPropertiesInsteadOfFlags() {
        assertThatThrownBy(new Outcome(2, "Round 1\nclockbench: add --baseline, --jvm or --jvm-arg\n")::failedChecks)
                .hasMessage("add clockbench.baseline, clockbench.jvm or --jvm-arg");
    }
}
