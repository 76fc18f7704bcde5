package clockbench.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private final Settings settings = new CheckMojo().declaredSettings();

    @Test
    void everyReleasedPropertyBecomesItsFlag() {
        settings.overrideWith(
                properties("maxNs=nanoTime=9 requireVdso=TRUE baseline=b.csv benchmarks=a,b margin=5% floorNs=2"
                        + " label=x rounds=4 jvm=java warnOnly=false programJvm=other outputDirectory=out"));
        assertThat(settings.flags())
                .containsExactlyInAnyOrder(
                        "--max-ns=nanoTime=9",
                        "--require-vdso=TRUE",
                        "--baseline=b.csv",
                        "--margin=5%",
                        "--floor-ns=2",
                        "--benchmarks=a,b",
                        "--label=x",
                        "--rounds=4",
                        "--jvm=java");
    }

    @Test
    void aBaselineIsWrittenWithoutTheRulesAndMustOtherwiseExist() {
        settings.overrideWith(properties("maxNs=nanoTime=9 requireVdso=true baseline=absent.csv label=x"));
        assertThatThrownBy(settings::gateFlags).hasMessageContainingAll("no baseline", "-Dclockbench.writeBaseline");
        settings.set("writeBaseline", "true");
        assertThat(settings.gateFlags()).containsExactly("--label=x", "--write-baseline=absent.csv");
    }

    @Test
    void theRulesForCodeAndTheLibraryBecomeFlagsToo() {
        assertThat(settings.comparesJars()).isFalse();
        settings.overrideWith(properties("against=old.jar warnIfUndecided=true preload=true pool=true replace=true"));

        assertThat(settings.comparesJars()).isTrue();
        assertThat(settings.gateFlags())
                .containsExactly("--against=old.jar", "--pool=true", "--preload=true", "--warn-if-undecided=true");
        settings.overrideWith(properties("writeBaseline=true baseline=b.csv"));
        assertThat(settings.gateFlags()).containsExactly("--preload=true", "--write-baseline=b.csv", "--replace");
    }

    @Test
    void aCommandInAMessageKeepsItsFlag() {
        assertThat(settings.withPropertiesForFlags("give --preload, or try clockbench run\n  --preload"))
                .isEqualTo("give clockbench.preload, or try clockbench run\n  --preload");
    }

    @Test
    void aMessageNamesPropertiesInsteadOfFlags() {
        assertThat(settings.withPropertiesForFlags("add --baseline, --out, --jvm, --jvm-arg or --jvm-option"))
                .isEqualTo("add clockbench.baseline, clockbench.outputDirectory, clockbench.jvm, clockbench.jvmArgs"
                        + " or --jvm-option");
    }

    @ParameterizedTest
    @ValueSource(strings = {"clockbench.maxns", "Clockbench.maxNs", "clockbench.max-ns", "clockbench."})
    void aMisspeltPropertyIsRefused(String name) {
        Properties properties = new Properties();
        properties.setProperty(name, "1");
        assertThatThrownBy(() -> settings.requireKnown(properties))
                .hasMessageContainingAll("no property " + name, "clockbench.requireVdso");
    }

    @Test
    void aPomMayKeepOurVersionInAProperty() {
        assertThatCode(() -> settings.requireKnown(properties("version=1 plugin.version=1")))
                .doesNotThrowAnyException();
    }

    @Test
    void anElementThatCameOutEmptyIsNoRuleToIgnore() {
        settings.requireElement("baseline");
        assertThatThrownBy(settings::flags).hasMessageContaining("clockbench.baseline is empty");
    }

    @Test
    void yesIsNotTakenForFalse() {
        settings.set("skip", "yes");
        assertThatThrownBy(() -> settings.isOn("skip")).hasMessageContaining("true or false");
    }

    @Test
    void aBaselineThatIsTurnedOffTakesItsLabelAlong() {
        settings.overrideWith(properties("baseline=b.csv baseLabel=old requireVdso=true label=off"));
        settings.overrideWith(properties("baseline=OFF"));
        assertThat(settings.flags()).containsExactly("--label=off", "--require-vdso=true");
    }

    @Test
    void jvmOptionsPartAtSpacesOutsideQuotes() {
        settings.set(Settings.JVM_ARGS, "-Xss1m\n  -javaagent:a.jar=x,y -Da='b $1'");
        settings.addJvmArgument("-Dc=\"d\" it's");
        assertThat(settings.flags())
                .containsExactly(
                        "--jvm-arg=-Xss1m",
                        "--jvm-arg=-javaagent:a.jar=x,y",
                        "--jvm-arg=-Da=b $1",
                        "--jvm-arg=-Dc=\"d\" it's");
    }

    private static Properties properties(String pairs) {
        Properties properties = new Properties();
        for (String pair : pairs.split(" ")) {
            String[] parts = pair.split("=", 2);
            properties.setProperty("clockbench." + parts[0], parts[1]);
        }
        return properties;
    }
}
