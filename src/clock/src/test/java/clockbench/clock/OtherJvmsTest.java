package clockbench.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Native;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's program, on old JVMs and on those that withhold something. */
@Tag("process")
class OtherJvmsTest {
    private static final String SOURCE = "src/test/resources/User.java";
    private static final String LIBRARY = locationOf(Clocks.class) + File.pathSeparator + locationOf(Native.class);
    private static final String OWN_JDK = System.getProperty("java.home");

    @TempDir
    static Path folder;

    @BeforeAll
    static void compile() {
        String[] arguments = {"--release", "8", "-Xlint:none", "-cp", LIBRARY, "-d", folder.toString(), SOURCE};
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @Test
    void java8sOwnCompilerAcceptsTheProgram(@TempDir Path classes) throws Exception {
        run(List.of(jdk(8) + "/bin/javac", "-cp", LIBRARY, "-d", classes.toString(), SOURCE));
        assertThat(classes.resolve("user/User.class")).exists();
    }

    @ParameterizedTest
    @CsvSource({"8, 1000000", "11, 1000"})
    void anOldJdkRunsEveryMechanismButFfm(int release, String wallResolution) throws Exception {
        assumeTrue(ClocksTest.works(Mechanism.COUNTER));
        Properties found = runUser(jdk(release));
        assertThat(List.of("JDK", "JNI", "JNA", "KERNEL_PAGE", "CACHED", "COUNTER", "COUNTER_ORDERED"))
                .extracting(found::getProperty)
                .containsOnly("right");
        assertThat(found)
                .containsEntry("default", "JNI JNI")
                .containsEntry("FFM", "FFM needs JDK 22 or later, and this is JDK " + release)
                .containsEntry("wallResolution", wallResolution)
                .containsEntry("monotonicResolution", "1");
        // A start taken from a clock of milliseconds alone would spread over half of one.
        assertThat(Long.parseLong(found.getProperty("spanJitter"))).isLessThan(200_000);
    }

    @Test
    void underASecurityManagerTheDefaultsAreTheJdks() throws Exception {
        Properties found = runUser(Runtime.version().feature() < 24 ? OWN_JDK : jdk(11), "-Djava.security.manager");
        assertThat(found).containsEntry("default", "JDK JDK").containsEntry("CACHED", "right");
        assertThat(List.of("JNI", "JNA", "FFM", "KERNEL_PAGE", "COUNTER"))
                .extracting(found::getProperty)
                .allMatch(reason -> reason.contains("a security manager forbids"));
        assertThat(found.getProperty("health")).endsWith("on an unknown clocksource");
    }

    @Test
    void withoutANativeLinkerOnlyFfmIsLost() throws Exception {
        assumeTrue(ClocksTest.works(Mechanism.COUNTER));
        Properties found = runUser(jdk(25), "-Djdk.internal.foreign.CABI=UNSUPPORTED");
        assertThat(found)
                .containsEntry("default", "JNI JNI")
                .containsEntry("KERNEL_PAGE", "right")
                .containsEntry("COUNTER", "right");
        assertThat(found.getProperty("FFM")).startsWith("FFM needs a native linker");
    }

    @Test
    void aFailedLoadKeepsItsReasonAndNamesNoFolder() throws Exception {
        assumeTrue(ClocksTest.works(Mechanism.JNI));
        Path plainFile = Files.createFile(folder.resolve("alice's file"));
        assertThat(runUser(OWN_JDK, "-Dclockbench.tmpdir=" + plainFile).getProperty("JNI"))
                .contains("FileSystemException", "-Dclockbench.tmpdir=DIR")
                .doesNotContain("alice");
    }

    private static Properties runUser(String jdk, String... options) throws Exception {
        List<String> command =
                new ArrayList<>(List.of(jdk + "/bin/java", "-cp", LIBRARY + File.pathSeparator + folder));
        command.addAll(List.of(options));
        command.add("user.User");
        Properties found = new Properties();
        found.load(new StringReader(run(command)));
        return found;
    }

    private static String run(List<String> command) throws IOException, InterruptedException {
        Path log = Files.createTempFile(folder, "output", ".txt");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue()).as(Files.readString(log)).isZero();
            return Files.readString(log);
        } finally {
            process.destroyForcibly();
        }
    }

    private static String jdk(int release) {
        String variable = "JDK" + release + "_HOME";
        assumeTrue(System.getenv(variable) != null || System.getenv("CI") != null, variable + " is not set");
        assertThat(System.getenv(variable)).as(variable).isNotNull();
        return System.getenv(variable);
    }

    private static String locationOf(Class<?> type) {
        return Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()))
                .toString();
    }
}
