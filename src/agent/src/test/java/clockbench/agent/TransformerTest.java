package clockbench.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sample.named.Calls;
import sample.named.Instants;
import sample.named.References;
import sample.named.Stopwatch;

/** What is rewritten and what is said. That real JVMs then read the right clocks is for agent.bats. */
class TransformerTest {
    private static final ClassLoader APPLICATION = Calls.class.getClassLoader();
    private static final String CALLS = "sample/named/Calls";

    private final ByteArrayOutputStream said = new ByteArrayOutputStream();
    private final Log log = new Log(new PrintStream(said));

    @Test
    void eachKindOfReadHasItsOwnPrefixes() throws Exception {
        assertThat(load(transformer("wall=sample.named,monotonic=other,list"), Calls.class))
                .isNotNull();
        assertThat(lines()).containsExactly("rewrote System.currentTimeMillis in sample.named.Calls.wall, line 8");
    }

    @Test
    void onlyItsOwnOptionRewritesInstantNow() throws Exception {
        assertThat(load(transformer("wall=sample,monotonic=sample"), Instants.class))
                .isNull();
        assertThat(load(transformer("instant=sample,list"), Instants.class)).isNotNull();
        assertThat(lines())
                .hasSize(2)
                .allMatch(line -> line.startsWith("rewrote Instant.now in sample.named.Instants."));
    }

    @Test
    void noReadIsLeftAfterOnePass() throws Exception {
        Transformer transformer = transformer("wall=sample,monotonic=sample,list");
        byte[] rewritten = load(transformer, References.class);
        assertThat(lines()).hasSize(4);
        assertThat(transformer.transform(APPLICATION, "sample/named/References", null, null, rewritten))
                .isNull();
    }

    @Test
    void anExceptionWinsOverALongerPrefix() throws Exception {
        assertThat(load(transformer("wall=sample.named.Calls,except=sample"), Calls.class))
                .isNull();
        assertThat(lines()).isEmpty();
    }

    @Test
    void theAgentNeverRewritesItself() throws Exception {
        assertThat(load(transformer("monotonic=clockbench"), StartBenchmark.class))
                .isNull();
    }

    @Test
    void aClassFileOfJava27IsRewritten() throws Exception {
        byte[] bytes = bytesOf(Calls.class);
        bytes[7] = 71;
        assertThat(transformer("wall=sample").transform(APPLICATION, CALLS, null, null, bytes))
                .isNotNull();
    }

    @Test
    void onlyANamedClassOfTheApplicationsMakesItTooLate() {
        Class<?>[] loaded = {com.sun.management.ThreadMXBean.class, Stopwatch.class, Calls.class};
        assertThat(transformer("wall=sample,except=sample.named.Stopwatch").whyTooLate(loaded))
                .hasValueSatisfying(why -> assertThat(why).startsWith("sample.named.Calls was loaded before it"));
        assertThat(transformer("wall=com,wall=sample.namedtoo").whyTooLate(loaded))
                .isEmpty();
    }

    @Test
    void aClassFileOfALaterJavaOrADamagedOneIsLeftAndReported() throws Exception {
        byte[] later = bytesOf(Calls.class);
        later[7] = 120;
        byte[] cut = Arrays.copyOf(bytesOf(Calls.class), later.length - 40);
        Transformer transformer = transformer("wall=sample");
        assertThat(transformer.transform(APPLICATION, CALLS, null, null, later)).isNull();
        assertThat(transformer.transform(APPLICATION, CALLS, null, null, cut)).isNull();
        assertThat(lines())
                .hasSize(2)
                .allMatch(line -> line.startsWith("sample.named.Calls runs unchanged, because it could not be"));
        assertThat(lines()[0]).contains("version 120");
    }

    @Test
    void aLoaderWithItsOwnCopyOfTheAgentDoesNotSeeOurs() throws Exception {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {locationOf(CoarseTime.class)}, null)) {
            assertThat(transformer("wall=sample").transform(loader, CALLS, null, null, bytesOf(Calls.class)))
                    .isNull();
        }
        assertThat(lines()).singleElement().asString().contains("URLClassLoader, cannot see");
    }

    @Test
    void theJdksLoadersAreLeftAlone() throws Exception {
        Transformer transformer = transformer("wall=sample");
        for (ClassLoader loader :
                Arrays.asList(null, ClassLoader.getSystemClassLoader().getParent())) {
            assertThat(transformer.transform(loader, CALLS, null, null, bytesOf(Calls.class)))
                    .isNull();
        }
        assertThat(lines()).hasSize(2).allMatch(line -> line.contains("it is in the JDK"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"jrt:/jdk.compiler", "file:/opt/jdk8/lib/tools.jar"})
    void theJdksToolsAreLeftAlone(String location) throws Exception {
        ProtectionDomain domain = new ProtectionDomain(new CodeSource(new URL(location), (CodeSigner[]) null), null);
        assertThat(transformer("wall=sample").transform(APPLICATION, CALLS, null, domain, bytesOf(Calls.class)))
                .isNull();
        assertThat(lines()).singleElement().asString().contains("it is in the JDK");
    }

    @Test
    void everyPrefixThatDidNothingIsReportedAndNoOther() throws Exception {
        Options options = new Options(
                "wall=sample,wall=sample.named.Calls,wall=sample.named.Stopwatch,monotonic=sampel,except=sample.Typo");
        Transformer transformer = new Transformer(options, log);
        load(transformer, Calls.class);
        load(transformer, Stopwatch.class);
        options.scope.reportIdlePrefixes(log);
        assertThat(lines())
                .extracting(line -> line.substring(0, line.indexOf(';')))
                .containsExactly(
                        "wall=sample.named.Stopwatch matched classes, but no call of System.currentTimeMillis was"
                                + " rewritten in them",
                        "monotonic=sampel matched no class that was loaded",
                        "except=sample.Typo left no class out");
    }

    private Transformer transformer(String options) {
        return new Transformer(new Options(options), log);
    }

    private String[] lines() {
        return Arrays.stream(new String(said.toByteArray(), UTF_8).split("\\R"))
                .filter(line -> !line.isEmpty())
                .map(line -> line.replaceFirst("^clockbench-agent: ", ""))
                .toArray(String[]::new);
    }

    private static byte[] load(Transformer transformer, Class<?> type) throws Exception {
        return transformer.transform(APPLICATION, type.getName().replace('.', '/'), null, null, bytesOf(type));
    }

    private static byte[] bytesOf(Class<?> type) throws Exception {
        return Files.readAllBytes(
                Paths.get(type.getResource(type.getSimpleName() + ".class").toURI()));
    }

    private static URL locationOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }
}
