package clockbench.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists what users can depend on, a line for each name, by asking the running program. */
final class Surface {
    private static final Path STORED_RUN = Path.of("src/test/resources/format-1");
    private static final Path SNAPSHOT = Path.of("src/test/resources/hosts/demoted-to-hpet");
    private static final Pattern OPTION_IN_HELP = Pattern.compile("(?m)^ {2}(?:-\\w, | {4})(--[a-z-]+)");
    private static final Pattern CASE_IN_SCRIPT = Pattern.compile("(?m)(--[a-z-]+)(?=[-a-z=*| ]*\\)\\s)");

    private static final Pattern SETTING = Pattern.compile("@Parameter\\(\\s*property = \"(clockbench\\.\\w+)\"");
    private static final Pattern PROPERTY = Pattern.compile("\"(clockbench\\.[a-z.]+)\"");

    private final Set<String> lines = new TreeSet<>();

    private Surface() {}

    static Set<String> list(Path scratch, Path sweepScript) throws IOException {
        Surface surface = new Surface();
        surface.addLibrary();
        surface.addFlags(sweepScript);
        surface.addOutputs(scratch);
        surface.addProperties(sweepScript.resolveSibling("../src"));
        return surface.lines;
    }

    private void addLibrary() {
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("clockbench.clock").stream()
                        .map(JavaClass::reflect)
                        .filter(Surface::isPublic)
                        .forEach(this::addType);
    }

    private static boolean isPublic(Class<?> type) {
        return type == null || Modifier.isPublic(type.getModifiers()) && isPublic(type.getEnclosingClass());
    }

    private void addType(Class<?> type) {
        String name = "library " + type.getName();
        lines.add(name + (type.isInterface() ? " is an interface" : " is a class"));
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .filter(parent -> parent != Object.class && parent != Record.class)
                .forEach(parent -> lines.add(name + " is a " + parent.getName()));
        Stream.of(type.getFields()).forEach(field -> lines.add(name + " field " + field.getName()));
        Stream.of(type.getConstructors()).forEach(constructor -> lines.add(name + " new" + parameters(constructor)));
        List<Method> methods = Stream.of(type.getMethods())
                .filter(method -> method.getDeclaringClass().getName().startsWith("clockbench."))
                .toList();
        methods.forEach(method -> lines.add(name + " " + signature(method)));
        if (type.isInterface()) {
            // One more abstract method would break every class of a user's that implements it.
            lines.add(name + " requires "
                    + methods.stream()
                            .filter(method -> Modifier.isAbstract(method.getModifiers()))
                            .map(Method::getName)
                            .sorted()
                            .toList());
        }
    }

    private static String signature(Method method) {
        return (Modifier.isStatic(method.getModifiers()) ? "static " : "")
                + method.getGenericReturnType().getTypeName() + " " + method.getName() + parameters(method);
    }

    private static String parameters(Executable executable) {
        return Stream.of(executable.getGenericParameterTypes())
                .map(Type::getTypeName)
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private void addFlags(Path sweepScript) throws IOException {
        addFlags("clockbench", OPTION_IN_HELP, Cli.run("--help").ok());
        for (String command : List.of("doctor", "run", "gate", "report", "compare", "check", "publish", "impact")) {
            addFlags(command, OPTION_IN_HELP, Cli.run(command, "--help").ok());
        }
        // The script's own. It passes the rest on to the options of run.
        addFlags("clockbench-sweep", CASE_IN_SCRIPT, Files.readString(sweepScript));
    }

    private void addFlags(String command, Pattern flag, String text) {
        flag.matcher(text).results().forEach(found -> lines.add("flag " + command + " " + found.group(1)));
    }

    /** The plugin is built after the program, so its settings are read from its source, as are the library's properties. */
    private void addProperties(Path clocksources) throws IOException {
        SETTING.matcher(Files.readString(
                        clocksources.resolve("maven-plugin/src/main/java/clockbench/maven/CheckMojo.java")))
                .results()
                .forEach(found -> lines.add("maven setting " + found.group(1)));
        try (Stream<Path> files = Files.walk(clocksources.resolve("clock/src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                PROPERTY.matcher(Files.readString(file))
                        .results()
                        .forEach(found -> lines.add("property " + found.group(1)));
            }
        }
    }

    private void addOutputs(Path scratch) throws IOException {
        Path run = scratch.resolve("run");
        Cli.run("run", "--rounds=1", "--benchmarks=nanoTime", "--threads=1", "--out", run)
                .ok();
        for (String file : List.of("summary.csv", "samples.csv")) {
            addColumns(file, Files.readString(run.resolve(file)));
        }
        addKeys("key host.json ", new ObjectMapper().readTree(Files.readString(run.resolve("host.json"))));
        addColumns("report", Cli.run("report", STORED_RUN, "--format=csv").ok());
        addColumns(
                "compare",
                Cli.run("compare", STORED_RUN, STORED_RUN, "--format=csv").ok());
        addKeys(
                "key compare ",
                Cli.run("compare", STORED_RUN, run, "--format=json").json());
        addKeys(
                "key report ",
                Cli.run("report", STORED_RUN, run, "--format=json").json());
        addKeys(
                "key doctor ",
                Cli.run("doctor", "--snapshot", SNAPSHOT, "--format=json").json());
        // The snapshot has no clocks, and which others a machine has depends on the machine.
        addKeys(
                "key doctor .clocks.nanoTime",
                Cli.run("doctor", "--format=json").json().at("/clocks/nanoTime"));
        Path profile = Files.writeString(
                scratch.resolve("profile"),
                "App.main;App.stamp;os::javaTimeNanos;clock_gettime 300\nApp.main;App.work 700\n");
        addKeys(
                "key impact ",
                Cli.run("impact", profile, "--from", STORED_RUN, "--format=json")
                        .json());
    }

    private void addColumns(String file, String csv) {
        for (String column : csv.lines().findFirst().orElseThrow().split(",")) {
            lines.add("column " + file + " " + column);
        }
    }

    private void addKeys(String path, JsonNode node) {
        if (node.isArray()) {
            node.forEach(element -> addKeys(path + "[]", element));
        }
        node.properties().forEach(member -> {
            lines.add(path + "." + member.getKey());
            addKeys(path + "." + member.getKey(), member.getValue());
        });
    }
}
