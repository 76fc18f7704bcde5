package clockbench.impact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.cli.Cli;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.impact.formats.ProfileFile;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.io.TempDir;

/** Gives a text to {@code impact} as a file. Only options go through the command line, which is slow to set up. */
abstract class Profiles {
    /** Ends a profile with other work, given its samples. */
    static final String WORK = "\na/App.work;page_fault_[k] ";

    @TempDir
    Path folder;

    static String sample(String name) throws IOException {
        try (InputStream file =
                Files.newInputStream(Fixtures.RESOURCES.resolve("profiles").resolve(name))) {
            return new String((name.endsWith(".gz") ? new GZIPInputStream(file) : file).readAllBytes(), UTF_8);
        }
    }

    /** Gives each of the stacks a tenth of the samples. */
    static String tenthEach(String stacks) {
        String[] each = stacks.split(" ");
        return String.join(" 100\n", each) + " 100" + WORK + (1000 - 100 * each.length);
    }

    Path file(String profile) throws IOException {
        Files.deleteIfExists(folder.resolve("profile")); // Some file systems flush a file that is overwritten.
        return Files.writeString(folder.resolve("profile"), profile);
    }

    private ImpactReport report(String profile) throws IOException {
        return new ImpactReport(ProfileFile.read(file(profile)), Optional.empty(), false);
    }

    Ended run(String profile, String format, Object... more) throws IOException {
        return Cli.run(Stream.concat(Stream.of("impact", "--format", format, file(profile)), Stream.of(more))
                .toArray());
    }

    JsonNode json(String profile, Object... more) throws IOException {
        return (more.length == 0 ? new Ended(0, report(profile).json(), "") : run(profile, "json", more)).json();
    }

    String verdict(String profile) throws IOException {
        return json(profile).path("verdict").asText();
    }

    /** Returns the report with each paragraph on one line. */
    String text(String profile, Object... more) throws IOException {
        return more.length == 0
                ? Markup.text().render(report(profile).document())
                : run(profile, "text", more).ok().replaceAll("(?<=\\S)\n *(?=\\S)", " ");
    }

    String refusal(String profile) {
        Throwable refusal = catchThrowable(() -> report(profile));
        assertThat(refusal).as(profile).isInstanceOf(BadInputException.class);
        return refusal.getMessage();
    }
}
