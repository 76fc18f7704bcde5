package clockbench.maven;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;

/** The folders and the JVMs of the build that the goal runs in. */
final class Build {
    private final MavenSession session;
    private final MavenProject project;
    private final ToolchainManager toolchains;

    Build(MavenSession session, MavenProject project, ToolchainManager toolchains) {
        this.session = session;
        this.project = project;
        this.toolchains = toolchains;
    }

    Path outputFolder(Settings settings) {
        Path module = folders().get(0);
        Path target = module.resolve(
                project.getFile() == null ? "target" : project.getBuild().getDirectory());
        return settings.get("outputDirectory")
                .map(module::resolve)
                .orElse(target.resolve("clockbench"))
                .normalize();
    }

    /** Makes the paths absolute, and names the JVM to measure. */
    void resolvePaths(Settings settings) {
        for (String file : Arrays.asList("baseline", "jar", "against")) {
            settings.get(file).ifPresent(path -> settings.set(file, find(path).toString()));
        }
        // The measured JVM unpacks the same library. A folder that only the project's tests make would stop it.
        Stream.of(session.getUserProperties(), session.getSystemProperties(), project.getProperties())
                .map(properties -> properties.getProperty(Settings.LIBRARY_FOLDER))
                .filter(Objects::nonNull)
                .findFirst()
                .map(this::find)
                .filter(Files::isDirectory)
                .ifPresent(folder -> settings.addJvmArgument("-D" + Settings.LIBRARY_FOLDER + "=" + folder));
        // A bare name that is no file here is left for the program to find on the PATH.
        String measured = settings.get("jvm")
                .map(path -> Files.exists(find(path)) ? find(path).toString() : path)
                .orElseGet(() -> projectJvm().toString());
        settings.set("jvm", measured);
    }

    Path programJvm(Settings settings) {
        Optional<String> named = settings.get("programJvm");
        if (named.isPresent()) {
            return ProgramJvm.named(find(named.get()));
        }
        List<Path> candidates = new ArrayList<>();
        candidates.add(mavenJvm());
        toolchains.getToolchains(session, "jdk", null).stream()
                .map(toolchain -> toolchain.findTool("java"))
                .filter(Objects::nonNull)
                .forEach(java -> candidates.add(Paths.get(java)));
        candidates.addAll(ProgramJvm.usualPlaces(System.getenv(), System.getProperty("user.home")));
        return ProgramJvm.firstOf(candidates);
    }

    private Path projectJvm() {
        if (project.getFile() == null) {
            return mavenJvm(); // Only a pom can choose a toolchain, and Maven 4 throws if it is asked without one.
        }
        return Optional.ofNullable(toolchains.getToolchainFromBuildContext("jdk", session))
                .map(toolchain -> {
                    String java = toolchain.findTool("java");
                    if (java == null) {
                        throw new CannotCheckException(
                                "the toolchain " + toolchain + " has no java; correct its jdkHome in toolchains.xml");
                    }
                    return Paths.get(java);
                })
                .orElseGet(Build::mavenJvm);
    }

    private static Path mavenJvm() {
        return ProgramJvm.executableIn(Paths.get(System.getProperty("java.home")));
    }

    /** Modules inherit a relative path, so it is tried in each enclosing project. A new file belongs to the outermost. */
    private Path find(String path) {
        List<Path> folders = folders();
        return folders.stream()
                .map(folder -> folder.resolve(path))
                .filter(Files::exists)
                .findFirst()
                .orElse(folders.get(folders.size() - 1).resolve(path))
                .normalize();
    }

    /** Returns this module's folder, then those of its parents that enclose it. */
    private List<Path> folders() {
        List<Path> folders = new ArrayList<>();
        for (MavenProject each = project; each != null && each.getFile() != null; each = each.getParent()) {
            Path folder = each.getBasedir().toPath().toAbsolutePath().normalize();
            if (folders.isEmpty() || folders.get(0).startsWith(folder)) {
                folders.add(folder);
            }
        }
        // A parent pom may lie beside its modules, under the pom that the build was started on.
        Path start =
                Paths.get(session.getExecutionRootDirectory()).toAbsolutePath().normalize();
        if (folders.isEmpty() || folders.get(folders.size() - 1).startsWith(start)) {
            folders.add(start);
        }
        return folders;
    }
}
