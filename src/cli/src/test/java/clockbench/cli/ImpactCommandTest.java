package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImpactCommandTest {
    @TempDir
    Path folder;

    private static JsonNode impact(Object... arguments) {
        return Cli.run(Stream.concat(Stream.of("impact", "--format=json"), Stream.of(arguments))
                        .toArray())
                .json();
    }

    @Test
    void gzipIsReadToItsLastMemberAndRefusedIfCutOff() throws IOException {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        for (String part : List.of("a;[vdso] 25\n", "a;b 75\n")) {
            try (OutputStream member = new GZIPOutputStream(members)) {
                member.write(part.getBytes(StandardCharsets.UTF_8));
            }
        }
        Path file = Files.write(folder.resolve("profile"), members.toByteArray());
        assertThat(impact(file).path("clock_share").asDouble()).isEqualTo(0.25);
        Files.write(file, Arrays.copyOf(members.toByteArray(), members.size() - 10));
        assertThat(Cli.refused("impact", file)).contains("truncated");
    }

    @ParameterizedTest
    @CsvSource({
        "'', either --pid",
        "file --pid 2147483647, either --pid",
        "file --seconds 5, go with --pid",
        "--pid 2147483647 --seconds 0, from 1 to 3600",
        "--pid 2147483647 --save /no/such/folder/file, --save cannot write",
        "--pid 2147483647, there is no process"
    })
    void optionsThatMakeNoSenseAreRefused(String options, String message) {
        assertThat(Cli.refused((Object[]) ("impact " + options).split(" "))).contains(message);
    }

    @Test
    @Tag("slow")
    @Tag("process")
    void fiveHundredMegabytesOfDistinctCallersFitASmallHeap() throws IOException {
        Path profile = folder.resolve("huge");
        String root = "com/example/service/SomeLayer.invoke;".repeat(6);
        long lines = 2_000_000;
        try (Writer out = Files.newBufferedWriter(profile)) {
            out.write("a/App.heavy;[vdso] " + 2 * lines + "\n");
            for (int i = 0; i < lines; i++) {
                out.write(root + "com/example/Generated" + i + ".call;" + (i % 2 == 0 ? "[vdso] 2\n" : "memcpy 2\n"));
            }
        }
        assertThat(Files.size(profile)).isGreaterThan(500_000_000);
        JsonNode json = Ended.java(Map.of(), "-Xmx128m", Main.class.getName(), "impact", profile, "--format", "json")
                .json();
        assertThat(json.path("clock_share").asDouble()).isEqualTo(0.75);
        assertThat(json.at("/callers/0/share").asDouble()).isEqualTo(0.5);
    }
}
