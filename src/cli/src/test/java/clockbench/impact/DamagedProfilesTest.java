package clockbench.impact;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.error.BadInputException;
import clockbench.impact.formats.ProfileFile;
import clockbench.impact.share.ClockShare;
import clockbench.impact.share.Share;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A seeded fuzz. The property fuzz.rounds makes it longer. */
class DamagedProfilesTest extends Profiles {
    private static final List<String> SPLINTERS = List.of(
            "0",
            "9",
            "99999999999999999999",
            "-",
            ".",
            ",",
            "'",
            "\\",
            "\"",
            "(",
            ")",
            "[",
            "]",
            "<",
            "%",
            ";",
            "|",
            " ",
            "\n",
            "é",
            "u(",
            "n(0)",
            "100.00%",
            "[k] ");

    private static String damage(String text, Random random) {
        StringBuilder damaged = new StringBuilder(text);
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(damaged.length());
            int end = Math.min(damaged.length(), at + random.nextInt(random.nextBoolean() ? 3 : 80));
            switch (random.nextInt(3)) {
                case 0 -> damaged.delete(at, end);
                case 1 -> damaged.insert(random.nextInt(damaged.length()), damaged.substring(at, end));
                default -> damaged.insert(at, SPLINTERS.get(random.nextInt(SPLINTERS.size())));
            }
        }
        return damaged.toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                FlameGraphTest.NAMED,
                FlameGraphTest.POOLED,
                FlameGraphTest.SVG,
                PerfTextTest.TO_CALLERS,
                PerfTextTest.WITH_CHILDREN,
                TextFormatsTest.TRACES,
                TextFormatsTest.TREE,
                TextFormatsTest.SCRIPT
            })
    void eachEndsInAnAnswerOrAClearError(String whole) throws IOException {
        Random random = new Random(1);
        int answers = 0;
        int rounds = Integer.getInteger("fuzz.rounds", 40);
        for (int round = 0; round < rounds; round++) {
            String text = damage(whole, random);
            try {
                ClockShare profile = ProfileFile.read(file(text));
                Share share = profile.summary().clock();
                assertThat(List.of(0.0, share.low(), share.value(), share.high(), 1.0))
                        .as(text)
                        .isSorted();
                answers++;
            } catch (BadInputException refused) {
                assertThat(refused.getMessage()).as(text).contains("; ").hasLineCount(1);
            }
        }
        assertThat(answers).isPositive();
    }
}
