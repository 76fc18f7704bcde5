package clockbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.Fixtures;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorOfPastedTextTest {
    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("report.txt"), text);
    }

    @Test
    void aTerminalSessionIsDiagnosed() {
        Ended ended = Cli.run(
                "doctor", "--snapshot", Fixtures.RESOURCES.resolve("pasted/terminal-session.txt"), "--format", "json");
        JsonNode json = ended.json();
        assertThat(ended.status()).isEqualTo(1);
        assertThat(json.get("verdict").asText()).isEqualTo("slow");
        assertThat(json.get("clocksource").asText()).isEqualTo("hpet");
        assertThat(json.get("tsc_demoted").asBoolean()).isTrue();
        assertThat(json.get("switch_to").isNull()).isTrue();
        assertThat(json.findValuesAsText("id")).containsExactly("slow-reads", "tsc-demoted", "pasted-text");
    }

    @Test
    void aGoodNameOnStandardInputEarnsNoAllClear() {
        InputStream before = System.in;
        System.setIn(new ByteArrayInputStream("$ cat current_clocksource\ntsc\n".getBytes(UTF_8)));
        try {
            assertThat(Cli.run("doctor", "--snapshot", "-").words())
                    .contains("Verdict: unknown", "the clocksource in use, tsc", "run `clockbench doctor`");
        } finally {
            System.setIn(before);
        }
    }

    @Test
    void eachCommandThatItAsksForSettlesItsQuestion() throws IOException {
        String[][] answers = {
            {"grep . /sys/", "current_clocksource:hpet\navailable_clocksource:tsc hpet"},
            {"cat /proc/cmdline; grep -m1 ^flags", "ro clocksource=hpet\nflags\t: fpu tsc constant_tsc nonstop_tsc"},
            {"sudo dmesg", "[ 0.0] tsc: Detected 2400.000 MHz processor"},
            {"clockbench doctor", ""}
        };
        String text = "Linux db 6.1.0-9-amd64\n";
        for (String[] answer : answers) {
            JsonNode findings = Cli.run("doctor", "--snapshot", file(text), "--format", "json")
                    .json()
                    .get("findings");
            String asked = findings.findParents("command").stream()
                    .filter(step -> step.get("text").asText().startsWith("To learn"))
                    .map(step -> step.get("command").asText())
                    .collect(Collectors.joining(" and "));
            assertThat(asked).startsWith(answer[0]).doesNotContain(" and ");
            text += "$ " + asked + "\n" + answer[1] + "\n";
        }
        assertThat(Cli.run("doctor", "--snapshot", file(text)).words())
                .contains("Switch to tsc", "clocksource=hpet is the cause");
    }

    @Test
    void whatCannotBeReadIsRefusedWithItsRemedy() throws IOException {
        assertThat(Cli.refused("doctor", "--snapshot", file("It is slow.\n")))
                .contains("report.txt contains nothing", "paste the output of: grep");
        assertThat(Cli.refused("doctor", "--snapshot", file("hpet\n".repeat(1 << 20))))
                .contains("over 4 MB");
        assertThat(Cli.refused("doctor", "--snapshot", folder.resolve("none"))).contains("none", "check the path");
    }
}
