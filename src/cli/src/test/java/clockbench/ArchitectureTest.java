package clockbench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.bench.Catalogue;
import clockbench.bench.ClockBenchmarks;
import clockbench.io.Child;
import clockbench.io.TextFile;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Benchmark;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("clockbench");

    /** The manual's table of packages, of which each may use only those before it. */
    private static final List<String> ORDER = Pattern.compile("(?m)^\\| `(\\w+)` \\|")
            .matcher(TextFile.read(Path.of("../../docs/architecture.md")).split("\n## ")[2])
            .results()
            .map(row -> row.group(1))
            .toList();

    @Test
    void theManualNamesEveryPackage() {
        assertThat(new File("src/main/java/clockbench").list()).containsExactlyInAnyOrderElementsOf(ORDER);
    }

    @Test
    void oneClassStartsEveryProcess() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Child.class)
                .should()
                .callMethod(ProcessBuilder.class, "start")
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandsKnowOfTheCommandLine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("clockbench.cli")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli")
                .check(PRODUCT);
    }

    @Test
    void dataGoesOneWay() {
        for (int i = 0; i < ORDER.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage("clockbench." + ORDER.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(ORDER.stream()
                            .skip(i + 1)
                            .map(name -> "clockbench." + name + "..")
                            .toArray(String[]::new))
                    .check(PRODUCT);
        }
    }

    @Test
    void theProbesKnowNothingOfTheBenchmarks() {
        noClasses()
                .that()
                .resideInAPackage("clockbench.probe")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("clockbench.bench")
                .check(PRODUCT);
    }

    @Test
    void theLibraryNeedsOnlyTheJdkAndJna() {
        classes()
                .that()
                .resideInAPackage("clockbench.clock..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("clockbench.clock..", "java..", "com.sun.jna", "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void analysisAndReportsTouchNoFileAndRunNothing() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "clockbench.stats",
                        "clockbench.result",
                        "clockbench.judge",
                        "clockbench.fleet.page",
                        "clockbench.document",
                        "clockbench.report")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file", "clockbench.measure..")
                .check(PRODUCT);
    }

    @Test
    void onlyPublishingConnectsBeyondThisMachine() {
        // The others reach forks over loopback, a JVM through its attach socket, and a jar by its URL.
        noClasses()
                .that()
                .resideOutsideOfPackage("clockbench.publish")
                .and()
                .haveNameNotMatching(
                        ".*\\.(Loopback|Fork|IterationHook|AttachSocket|HarnessLoader|LoadedJmh|BenchmarkJar)")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.net..")
                .check(PRODUCT);
    }

    @Test
    void theCatalogueNamesEveryBenchmark() {
        assertThat(Stream.of(ClockBenchmarks.class.getMethods())
                        .filter(method -> method.isAnnotationPresent(Benchmark.class)))
                .extracting(method -> method.getName())
                .containsExactlyInAnyOrderElementsOf(Catalogue.names(Catalogue.Suite.ALL));
    }
}
