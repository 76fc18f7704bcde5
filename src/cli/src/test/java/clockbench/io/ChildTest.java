package clockbench.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Tag("process")
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class ChildTest {
    private static final Duration AMPLE = Duration.ofMinutes(1);

    private static ProcessBuilder shell(String script) {
        return new ProcessBuilder("sh", "-c", script);
    }

    @Test
    void aChildGetsNoInputAndGivesItsStatusAndOutput() throws Exception {
        assertThat(Child.run(shell("cat; echo done; exit 4"), AMPLE)).isEqualTo(new Child.Ended(4, "done\n"));
    }

    @Test
    void oneThatOutstaysItsLimitIsKilledThoughItIgnoresBeingAsked() throws Exception {
        List<ProcessHandle> started;
        try (Child child = Child.start(shell("trap '' TERM; exec sleep 600"))) {
            assertThatThrownBy(() -> child.await(Duration.ofMillis(100))).isInstanceOf(TimeoutException.class);
            started = ProcessHandle.current()
                    .children()
                    .filter(process -> process.info().commandLine().orElse("").endsWith("sleep 600"))
                    .toList();
        }
        assertThat(started).hasSize(1);
        assertThat(started.get(0).onExit()).succeedsWithin(AMPLE);
    }

    @Test
    void oneThatIsToOutliveUsIsSpared() throws Exception {
        try (Child guard = Child.startToOutliveUs(shell("cat; echo tidied"))) {
            Child.killAll();
            assertThat(guard.await(AMPLE).output()).isEqualTo("tidied\n");
        }
    }
}
