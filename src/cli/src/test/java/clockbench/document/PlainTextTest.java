package clockbench.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PlainTextTest {
    private static final String TEN_WORDS = "ninechars ".repeat(10).strip();

    @Test
    void aTerminalBreaksProseAtOneHundredColumnsButNeverACommand() {
        Document document = new Document(
                "", List.of(new Block.Bullets(List.of(TEN_WORDS)), new Block.Command(TEN_WORDS + " " + TEN_WORDS)));

        assertThat(Markup.terminal().render(document).lines().map(String::length))
                .containsExactly(91, 11, 0, 203);
        assertThat(Markup.text().render(document).lines().map(String::length)).containsExactly(101, 0, 203);
    }

    @Test
    void aLineMayBeFullAndAPathStaysWhole() {
        assertThat(Markup.wrapped(TEN_WORDS + "s", 2)).hasLineCount(1).hasSize(100);
        assertThat(Markup.wrapped("FAIL  in " + "/folder".repeat(20) + " now", 2))
                .isEqualTo("FAIL  in\n  " + "/folder".repeat(20) + "\n  now");
    }
}
