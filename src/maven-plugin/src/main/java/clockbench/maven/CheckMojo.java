package clockbench.maven;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.SessionData;
import org.jspecify.annotations.Nullable;

/** Measures what reading the time costs the project's JVM on this machine, and fails the build on a broken rule. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true, requiresProject = false)
public final class CheckMojo extends AbstractMojo {
    /** Limits in nanoseconds a read, as in {@code nanoTime=100,instantNow=150}. */
    @Parameter(property = "clockbench.maxNs")
    private @Nullable String maxNs;

    /** Whether to fail if reading the time enters the kernel. */
    @Parameter(property = "clockbench.requireVdso")
    private @Nullable String requireVdso;

    /** A run's summary.csv; a row that is slower than in it fails. */
    @Parameter(property = "clockbench.baseline")
    private @Nullable String baseline;

    /** The machine to take from a baseline that holds many. */
    @Parameter(property = "clockbench.baseLabel")
    private @Nullable String baseLabel;

    /** The rows held to the baseline. */
    @Parameter(property = "clockbench.benchmarks")
    private @Nullable String benchmarks;

    /** The smallest relative difference from the baseline that fails. */
    @Parameter(property = "clockbench.margin")
    private @Nullable String margin;

    /** The smallest absolute difference from the baseline that fails. */
    @Parameter(property = "clockbench.floorNs")
    private @Nullable String floorNs;

    /** This machine's name in the results. */
    @Parameter(property = "clockbench.label")
    private @Nullable String label;

    /** Forks of each benchmark. */
    @Parameter(property = "clockbench.rounds")
    private @Nullable String rounds;

    /** The JVM to measure. By default it is the toolchain's, or else Maven's. */
    @Parameter(property = "clockbench.jvm")
    private @Nullable String jvm;

    /** A JVM of 17 or later that runs the program. By default one is looked for. */
    @Parameter(property = "clockbench.programJvm")
    private @Nullable String programJvm;

    /** The folder for the results. By default it is target/clockbench. */
    @Parameter(property = "clockbench.outputDirectory")
    private @Nullable String outputDirectory;

    /** Whether to write the baseline instead of checking. */
    @Parameter(property = "clockbench.writeBaseline")
    private @Nullable String writeBaseline;

    /** Whether to do nothing. */
    @Parameter(property = "clockbench.skip")
    private @Nullable String skip;

    @Parameter(defaultValue = "${session}", readonly = true)
    private MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true)
    private MavenProject project;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true)
    private MojoExecution execution;

    @SuppressWarnings("deprecation")
    @org.apache.maven.plugins.annotations.Component
    private ToolchainManager toolchains;

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        Build build = new Build(session, project, toolchains);
        Settings settings = settings();
        List<String> failed;
        try {
            if (settings.isOn(Setting.SKIP)) {
                getLog().info("The clock gate is skipped.");
                return;
            }
            failed = check(settings, build);
        } catch (CannotCheckException | InvalidPathException e) {
            throw cannotCheck(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw cannotCheck(e.toString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw cannotCheck("the build was interrupted");
        }
        if (!failed.isEmpty()) {
            throw new MojoFailureException("The clock gate failed:\n" + String.join("\n", failed));
        }
    }

    private static MojoExecutionException cannotCheck(String reason) {
        return new MojoExecutionException("The clock gate could not check: " + reason);
    }

    private List<String> check(Settings settings, Build build) throws IOException, InterruptedException {
        Path folder = build.outputFolder(settings);
        try {
            configuredElements().forEach(settings::requireElement);
            Stream.of(session.getUserProperties(), session.getSystemProperties(), project.getProperties())
                    .forEach(Settings::requireKnown);
            build.resolvePaths(settings);
            Path jar = Objects.requireNonNull(execution
                            .getMojoDescriptor()
                            .getPluginDescriptor()
                            .getArtifactMap()
                            .get("clockbench:clockbench-cli"))
                    .getFile()
                    .toPath();
            return runOnce(
                    new Gate(settings, new Program(build.programJvm(settings), jar), folder, getLog()), settings);
        } catch (CannotCheckException e) {
            ErrorReport.write(folder, String.valueOf(e.getMessage()));
            throw e;
        }
    }

    /** Modules that ask the same of the same JVM share a verdict. No two measure at the same time. */
    private List<String> runOnce(Gate gate, Settings settings) throws IOException, InterruptedException {
        SessionData shared = session.getRepositorySession().getData();
        String question = CheckMojo.class.getName()
                + Arrays.asList(
                        settings.flags(Setting.Use.RULE),
                        settings.flags(Setting.Use.RUN),
                        settings.isOn(Setting.WRITE_BASELINE));
        synchronized (shared) {
            String[] failed = (String[]) shared.get(question);
            if (failed != null) {
                getLog().info("The clocks were already measured in this build.");
                return Arrays.asList(failed);
            }
            if (session.isParallel()) {
                getLog().warn("Other modules may be building while the clocks are measured, which adds noise.");
            }
            List<String> verdict = gate.run();
            shared.set(question, verdict.toArray(new String[0]));
            return verdict;
        }
    }

    private Settings settings() {
        Settings settings = new Settings();
        settings.set(Setting.MAX_NS, maxNs);
        settings.set(Setting.REQUIRE_VDSO, requireVdso);
        settings.set(Setting.BASELINE, baseline);
        settings.set(Setting.BASE_LABEL, baseLabel);
        settings.set(Setting.BENCHMARKS, benchmarks);
        settings.set(Setting.MARGIN, margin);
        settings.set(Setting.FLOOR_NS, floorNs);
        settings.set(Setting.LABEL, label);
        settings.set(Setting.ROUNDS, rounds);
        settings.set(Setting.JVM, jvm);
        settings.set(Setting.PROGRAM_JVM, programJvm);
        settings.set(Setting.OUTPUT_DIRECTORY, outputDirectory);
        settings.set(Setting.WRITE_BASELINE, writeBaseline);
        settings.set(Setting.SKIP, skip);
        // Maven would let the pom win, and so ignore a rule that was given on the command line.
        settings.setAll(session.getUserProperties());
        return settings;
    }

    private Stream<String> configuredElements() {
        Plugin plugin = execution.getPlugin();
        Stream<Object> ofExecution = plugin.getExecutions().stream()
                .filter(declared -> declared.getId().equals(execution.getExecutionId()))
                .map(PluginExecution::getConfiguration);
        return Stream.concat(Stream.of(plugin.getConfiguration()), ofExecution)
                .filter(Objects::nonNull)
                .flatMap(configuration -> Arrays.stream(((Xpp3Dom) configuration).getChildren()))
                .map(Xpp3Dom::getName);
    }
}
