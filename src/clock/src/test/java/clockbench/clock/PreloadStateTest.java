package clockbench.clock;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.clock.internal.PreloadState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreloadStateTest {
    private static final String LIBRARY =
            "7e0000000000-7e0000001000 r-xp 00001000 08:01 77   /lib/libclockbench-preload.so\n";

    @TempDir
    Path folder;

    private PreloadState read(String maps) throws IOException {
        return PreloadState.read(Files.writeString(folder.resolve("maps"), maps).toString());
    }

    private static String sign(int gapUnits, int allUnits) {
        String line = "7f0000%02x0000-7f0000%02x0000 %s 00000000 00:00 0 \n";
        return line.formatted(0, 1, "-w-p")
                + line.formatted(1, 1 + gapUnits, "---p")
                + line.formatted(1 + gapUnits, allUnits, "-w-p");
    }

    @Test
    void everyStatusOfTheLibraryIsReadByItsOwnName() throws IOException {
        List<String[]> statuses = Pattern.compile("(\\w+) = ([1-9]\\d*),")
                .matcher(Files.readString(Path.of("../preload/src/main/c/status.h")))
                .results()
                .map(found -> new String[] {found.group(1), found.group(2)})
                .toList();
        assertThat(statuses).hasSize(PreloadState.values().length - 2);
        for (String[] status : statuses) {
            assertThat(read(sign(Integer.parseInt(status[1]), 16))).hasToString(status[0]);
        }
    }

    @Test
    void aLibraryWithNoSignOrALaterReleasesShowsNoState() throws IOException {
        assertThat(read(LIBRARY)).isEqualTo(PreloadState.NOT_SHOWN);
        assertThat(read(LIBRARY + sign(14, 16))).isEqualTo(PreloadState.NOT_SHOWN);
    }

    @Test
    void otherMappingsAreNotTakenForTheLibrary() throws IOException {
        assertThat(read(sign(9, 17))).isEqualTo(PreloadState.ABSENT);
        assertThat(read(sign(9, 16).replace("-w-p", "rw-p"))).isEqualTo(PreloadState.ABSENT);
        assertThat(read(LIBRARY.replace(".so", "/libother.so"))).isEqualTo(PreloadState.ABSENT);
    }
}
