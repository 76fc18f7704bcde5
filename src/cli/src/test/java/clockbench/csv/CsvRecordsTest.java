package clockbench.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvRecordsTest {
    private static final String ALPHABET = "ab \"\",,\t\r\n";

    @ParameterizedTest
    @ValueSource(chars = {',', '\t'})
    void randomTextReadsOrIsRefusedAsByCommonsCsv(char separator) {
        Random random = new Random(1);
        for (int i = 0; i < 3_000; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(12), 0, ALPHABET.length()).forEach(c -> text.append(ALPHABET.charAt(c)));
            text.append(random.nextBoolean() ? "\n" : "a");

            assertThat(ours(text.toString(), separator)).as("<%s>", text).isEqualTo(theirs(text.toString(), separator));
        }
    }

    private static Optional<List<List<String>>> ours(String text, char separator) {
        List<List<String>> rows = new ArrayList<>();
        try {
            for (CsvRecords records = new CsvRecords('"' + text + '"', 1, text.length() + 1, separator);
                    records.hasNext(); ) {
                rows.add(records.next());
            }
            return Optional.of(rows);
        } catch (CsvRecords.BadQuoteException e) {
            return Optional.empty();
        }
    }

    private static Optional<List<List<String>>> theirs(String text, char separator) {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            return Optional.of(parser.stream().map(CSVRecord::toList).toList());
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }
}
