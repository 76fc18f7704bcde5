package clockbench.maven;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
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
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.SessionData;
import org.jspecify.annotations.Nullable;

/**
 * Fails the build if reading the time is slow on this machine, or if your JMH benchmarks are slower than in a baseline or
 * in another jar.
 */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true, requiresProject = false)
@SuppressWarnings("UnusedVariable") // The fields are the one list of settings, and are read by name.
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

    /** Whether the baseline's plain JMH files are rounds of one run, whose forks are put together. */
    @Parameter(property = "clockbench.pool")
    private @Nullable String pool;

    /** The machine to take from a baseline that holds many. */
    @Parameter(property = "clockbench.baseLabel")
    private @Nullable String baseLabel;

    /** The rows to compare with the baseline or the other jar. */
    @Parameter(property = "clockbench.benchmarks")
    private @Nullable String benchmarks;

    /** The smallest relative difference from the baseline or the other jar that fails. */
    @Parameter(property = "clockbench.margin")
    private @Nullable String margin;

    /** The smallest absolute difference from the baseline that fails. */
    @Parameter(property = "clockbench.floorNs")
    private @Nullable String floorNs;

    /** Whether a broken or undecided rule only warns. */
    @Parameter(property = "clockbench.warnOnly")
    private @Nullable String warnOnly;

    /** Whether a rule that could not be checked only warns. A failure still stops the build. */
    @Parameter(property = "clockbench.warnIfUndecided")
    private @Nullable String warnIfUndecided;

    /** Patterns such as m7i.*; the gate is skipped unless one matches the instance type or the label. */
    @Parameter(property = "clockbench.onlyOn")
    private @Nullable String onlyOn;

    /** How long a measurement may be judged again, as in 1h. */
    @Parameter(property = "clockbench.maxAge")
    private @Nullable String maxAge;

    /** This machine's name in the results. */
    @Parameter(property = "clockbench.label")
    private @Nullable String label;

    /** Forks of each benchmark. */
    @Parameter(property = "clockbench.rounds")
    private @Nullable String rounds;

    /** The JVM to measure. By default it is the toolchain's, or else Maven's. */
    @Parameter(property = "clockbench.jvm")
    private @Nullable String jvm;

    /** A jar of your own JMH benchmarks to measure. */
    @Parameter(property = "clockbench.jar")
    private @Nullable String jar;

    /** The same benchmarks' jar from before a change. Both jars are measured, and a row that became slower fails. */
    @Parameter(property = "clockbench.against")
    private @Nullable String against;

    /** Whether to judge the JVM with the preload library, as your service will run it. */
    @Parameter(property = "clockbench.preload")
    private @Nullable String preload;

    /** Options for the measured JVM: a line of them, or an element for each. The property is clockbench.jvmArgs. */
    @Parameter
    private @Nullable PlexusConfiguration jvmArgs;

    /** A JVM of 17 or later that runs the program. By default one is looked for. */
    @Parameter(property = "clockbench.programJvm")
    private @Nullable String programJvm;

    /** The folder for the results. By default it is target/clockbench. */
    @Parameter(property = "clockbench.outputDirectory")
    private @Nullable String outputDirectory;

    /** Whether to write the baseline instead of checking. */
    @Parameter(property = "clockbench.writeBaseline")
    private @Nullable String writeBaseline;

    /** Whether writeBaseline may replace the file. The old one stays until the new one is whole and fit. */
    @Parameter(property = "clockbench.replace")
    private @Nullable String replace;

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
        Settings settings = settings();
        String couldNotCheck = couldNotCheck(settings);
        try {
            check(settings, new Build(session, project, toolchains));
        } catch (CannotCheckException | InvalidPathException e) {
            throw new MojoExecutionException(couldNotCheck + e.getMessage());
        } catch (IOException e) {
            throw new MojoExecutionException(couldNotCheck + e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException(couldNotCheck + "the build was interrupted");
        }
    }

    private static String gateName(Settings settings) {
        return settings.comparesJars() ? "The benchmark gate" : "The clock gate";
    }

    private static String couldNotCheck(Settings settings) {
        return gateName(settings) + " could not check: ";
    }

    private void check(Settings settings, Build build) throws IOException, InterruptedException, MojoFailureException {
        Path folder = build.outputFolder(settings);
        SessionData shared = session.getRepositorySession().getData();
        synchronized (shared) {
            // Modules may share a folder, and what an earlier one of this build wrote there stands.
            if (shared.set(Receipt.class.getName() + folder, null, true)) {
                new Receipt(folder).withdraw();
            }
        }
        if (settings.isOn("skip")) {
            getLog().info(gateName(settings) + " is skipped.");
            return;
        }
        configuredElements().forEach(settings::requireElement);
        Stream.of(session.getUserProperties(), session.getSystemProperties(), project.getProperties())
                .forEach(settings::requireKnown);
        build.resolvePaths(settings);
        try {
            runOnce(settings, new Program(build.programJvm(settings), programJar()), folder, shared);
        } catch (CannotRunException e) {
            if (!settings.isOn("warnOnly") || settings.isOn("writeBaseline")) {
                throw e;
            }
            getLog().warn(couldNotCheck(settings) + e.getMessage());
        }
    }

    private Path programJar() {
        return Objects.requireNonNull(execution
                        .getMojoDescriptor()
                        .getPluginDescriptor()
                        .getArtifactMap()
                        .get("clockbench:clockbench-cli"))
                .getFile()
                .toPath();
    }

    /** Modules that ask the same of the same JVM share a verdict. No two measure at the same time. */
    private void runOnce(Settings settings, Program program, Path folder, SessionData shared)
            throws IOException, InterruptedException, MojoFailureException {
        String question = CheckMojo.class.getName() + settings.flags() + settings.isOn("writeBaseline");
        String failure;
        synchronized (shared) {
            failure = (String) shared.get(question);
            if (failure == null) {
                failure = run(settings, program, folder);
                shared.set(question, failure);
            } else {
                getLog().info("The same rules were already measured in this build.");
            }
        }
        if (!failure.isEmpty()) {
            throw new MojoFailureException(failure);
        }
    }

    /** Returns what fails the build, or else the empty string. */
    private String run(Settings settings, Program program, Path folder) throws IOException, InterruptedException {
        List<String> flags = new ArrayList<>(settings.gateFlags());
        flags.add("--out=" + folder);
        if (session.isParallel()) {
            getLog().warn("Other modules may be building while the gate measures, which adds noise.");
        }
        getLog().info((settings.comparesJars() ? "Comparing the two jars on " : "Checking the clocks of ")
                + settings.get("jvm").orElse("this JVM"));
        Verdict verdict = program.gate(flags, line -> getLog().info(settings.withPropertiesForFlags(line)));
        new Receipt(folder).write(verdict.files);
        Verdict.log(settings.withPropertiesForFlags(verdict.report), getLog()::info, getLog()::warn);
        String reason = settings.withPropertiesForFlags(verdict.reason);
        if (verdict.ending == Verdict.Ending.UNCHECKED) {
            throw new CannotCheckException(reason);
        }
        if (verdict.ending == Verdict.Ending.BROKEN) {
            throw new CannotRunException(reason);
        }
        return verdict.ending == Verdict.Ending.FAILED ? gateName(settings) + " failed:\n" + reason : "";
    }

    Settings declaredSettings() {
        Settings settings = new Settings();
        settings.set(Settings.JVM_ARGS, null);
        try {
            for (Field field : CheckMojo.class.getDeclaredFields()) {
                if (field.getType() == String.class && !Modifier.isStatic(field.getModifiers())) {
                    settings.set(field.getName(), (String) field.get(this));
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("a class may read its own fields", e);
        }
        return settings;
    }

    private Settings settings() {
        Settings settings = declaredSettings();
        if (jvmArgs == null) {
            String property = Settings.PREFIX + Settings.JVM_ARGS;
            settings.set(
                    Settings.JVM_ARGS,
                    session.getSystemProperties()
                            .getProperty(property, project.getProperties().getProperty(property)));
        } else {
            settings.set(Settings.JVM_ARGS, jvmArgs.getValue());
            Arrays.stream(jvmArgs.getChildren()).forEach(option -> settings.addJvmArgument(option.getValue("")));
        }
        // Maven would let the pom win, and so ignore a rule that was given on the command line.
        settings.overrideWith(session.getUserProperties());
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
