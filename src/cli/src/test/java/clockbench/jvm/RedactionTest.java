package clockbench.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -Xint -Xmx16m -XX:+UseZGC -XX:MaxRAMPercentage=7.5 | -Xint -Xmx16m -XX:+UseZGC -XX:MaxRAMPercentage=7.5
            none                                               | none
            ''                                                 | ''
            -Ddb.pin=1234 -Dflag                               | -Ddb.pin=HIDDEN -Dflag
            -Ddb.pw=correct horse -battery -Xint               | -Ddb.pw=HIDDEN -Xint
            -Dlogs=PATH -Xlog:gc:file=PATH @PATH               | -Dlogs=HIDDEN -Xlog:HIDDEN @HIDDEN
            -javaagent:/home/someone/apm.jar=key=a/b           | -javaagent:PATH/apm.jar
            -agentpath:C:\\Users\\someone\\p.dll               | -agentpath:PATH/p.dll
            -XX:OnError=mail someone                           | -XX:OnError=HIDDEN
            whatever                                           | HIDDEN
            """)
    void ofWhatWasStoredOnlySwitchesSizesAndNamesAreKept(String stored, String kept) {
        assertThat(Redaction.ofStored(stored)).isEqualTo(kept);
        assertThat(Redaction.ofStored(kept)).isEqualTo(kept);
    }

    @Test
    void noValueSurvivesWhateverItHoldsAndHoweverTheOptionsWereSplit() {
        List<String> forms = List.of(
                "-Da=%s",
                "-Xmx1g -Da.b=%s",
                "-Da -Db=%s",
                "-XX:OnError=%s",
                "-Xlog:gc:%s",
                "-javaagent:a.jar=%s",
                "-agentlib:a=%s",
                "--add-opens=%s",
                "--later=%s",
                "-Xlater:%s",
                "@%s",
                "-XX:Flags=%s",
                "-ea:%s");
        List<String> glue = List.of("", " ", "=", ":", "/", "\\", "\n", "\"", ",", "@", " -", "7");
        Random random = new Random(1);
        for (int i = 0; i < 2_000; i++) {
            String marker = "Q" + Long.toHexString(random.nextLong());
            String value = Stream.generate(() -> glue.get(random.nextInt(glue.size())) + marker)
                    .limit(1 + random.nextInt(3))
                    .reduce("", String::concat);
            String option = forms.get(i % forms.size()).formatted(value);
            String stored = Redaction.ofArguments(List.of(option));
            assertThat(stored + Redaction.ofStored(option)).as(option).doesNotContain(marker);
            assertThat(Redaction.ofStored(stored)).isEqualTo(stored);
        }
    }
}
