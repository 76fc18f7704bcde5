package clockbench.measure.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.hook.CpuUse;
import clockbench.hook.CpuUseProfiler;
import clockbench.hook.IterationHook;
import clockbench.measure.suite.Harness;
import clockbench.measure.suite.IterationTime;
import clockbench.measure.suite.Workload;
import clockbench.result.RowFacts;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.CompilerHints;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Calls only what JMH has had since 1.21. */
public final class JmhHarness implements Harness {
    /** Threads.HALF_MAX, which is newer than our JMH. */
    private static final int HALF_THE_CPUS = -2;

    @Override
    public List<Harness.Method> methods() {
        // A method has an entry for each of its modes.
        return BenchmarkList.defaultList()
                .getAll(OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT), List.of())
                .stream()
                .collect(Collectors.groupingBy(BenchmarkListEntry::getUsername, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(modes -> method(modes.get(0), firstMode(modes)))
                .toList();
    }

    private static String firstMode(List<BenchmarkListEntry> modes) {
        List<String> declared =
                modes.stream().map(entry -> entry.getMode().shortLabel()).toList();
        // Mode.All has every mode.
        return RowFacts.MODES.stream().filter(declared::contains).findFirst().orElse(RowFacts.MODES.get(0));
    }

    /** A method with {@code @GroupThreads(0)} never runs. */
    private static List<String> members(BenchmarkListEntry entry) {
        List<String> labels = List.copyOf(entry.getThreadGroupLabels().orElse(List.of()));
        int[] threads = entry.getThreadGroups();
        return IntStream.range(0, threads.length > 1 ? labels.size() : 0)
                .filter(member -> threads[member] > 0)
                .mapToObj(labels::get)
                .toList();
    }

    private static Harness.Method method(BenchmarkListEntry entry, String mode) {
        int cpus = Runtime.getRuntime().availableProcessors();
        int threads = entry.getThreads().orElse(1);
        Map<String, List<String>> parameters = new TreeMap<>();
        entry.getParams().orElse(Map.of()).forEach((name, values) -> parameters.put(name, List.of(values)));
        boolean shots = mode.equals(SINGLE_SHOT);
        boolean statesWarmUp =
                entry.getWarmupIterations().hasValue() || entry.getWarmupTime().hasValue();
        WarmUp warmUp = new WarmUp(
                entry.getWarmupIterations()
                        .orElse(shots ? Defaults.WARMUP_ITERATIONS_SINGLESHOT : Defaults.WARMUP_ITERATIONS),
                Duration.ofNanos(
                        entry.getWarmupTime().orElse(Defaults.WARMUP_TIME).convertTo(TimeUnit.NANOSECONDS)));
        return new Harness.Method(
                entry.getUsername(),
                entry.generatedTarget().substring(0, entry.generatedTarget().lastIndexOf('.')),
                mode,
                members(entry),
                switch (threads) {
                    case Threads.MAX -> cpus;
                    case HALF_THE_CPUS -> (cpus + 1) / 2;
                    default -> Math.max(1, threads);
                },
                IntStream.of(entry.getThreadGroups()).sum(),
                parameters,
                statesWarmUp || shots ? Optional.of(warmUp) : Optional.empty(),
                entry.getMeasurementIterations().orElse(Defaults.MEASUREMENT_ITERATIONS_SINGLESHOT),
                entry.getMeasurementBatchSize().orElse(Defaults.MEASUREMENT_BATCHSIZE),
                Stream.of(entry.getJvmArgsPrepend(), entry.getJvmArgs(), entry.getJvmArgsAppend())
                        .flatMap(arguments -> arguments.orElse(List.of()).stream())
                        .toList());
    }

    @Override
    public Results run(Workload workload, List<String> command, int iterations, boolean hooked, PrintStream log)
            throws RunnerException {
        initialiseSharedState();
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(workload.method().name()) + "$")
                .timeUnit(TimeUnit.NANOSECONDS)
                .threads(workload.task().threads())
                .forks(1)
                .warmupForks(0)
                .warmupIterations(workload.warmUp().iterations())
                .warmupTime(time(workload.warmUp().each()))
                .measurementIterations(iterations)
                .measurementTime(time(workload.iterationLength()))
                .shouldFailOnError(true) // By default a crashed benchmark is just a missing row.
                .jvm(command.get(0))
                .jvmArgsPrepend()
                .jvmArgs(command.subList(1, command.size()).toArray(String[]::new))
                .jvmArgsAppend();
        workload.parameters().forEach(options::param);
        if (workload.method().isSingleShot()) {
            options.mode(Mode.SingleShotTime);
        } else {
            // JMH counts the time for which a fork is parked against its time-out. Our own waits have limits.
            options.mode(Mode.AverageTime)
                    .warmupBatchSize(1)
                    .measurementBatchSize(1)
                    .timeout(TimeValue.days(365));
        }
        if (hooked) {
            options.addProfiler(IterationHook.class);
        }
        options.addProfiler(CpuUseProfiler.class);
        // Not runSingle, which counts a method once for each of the modes that it was given.
        RunResult result = new Runner(
                        options.build(), OutputFormatFactory.createFormatInstance(log, VerboseMode.NORMAL))
                .run()
                .iterator()
                .next();
        return Ended.of(workload.method(), result);
    }

    /** JMH expects one runner at a time. Two that both set its blackhole mode, on first use, can see it half set. */
    private static synchronized void initialiseSharedState() {
        CompilerHints.hintsFile();
    }

    private static TimeValue time(Duration duration) {
        return TimeValue.microseconds(TimeUnit.MICROSECONDS.convert(duration));
    }

    private record Ended(Harness.Method method, RunResult whole, List<IterationResult> all, List<CpuUse> cpuUses)
            implements Results {
        /** Takes our own secondary result out of JMH's, so that it is in no file. */
        static Ended of(Harness.Method method, RunResult whole) {
            List<IterationResult> all =
                    List.copyOf(whole.getBenchmarkResults().iterator().next().getIterationResults());
            Ended ended = new Ended(method, whole, all, new ArrayList<>());
            for (IterationResult result : all) {
                Object carrier = result.getRawSecondaryResults()
                        .get(CpuUseProfiler.LABEL)
                        .iterator()
                        .next();
                result.getRawSecondaryResults().remove(CpuUseProfiler.LABEL);
                ended.add(((CpuUseProfiler.Carrier) carrier).use());
            }
            return ended;
        }

        /** JMH does not count a single shot's operations, and its versions score it differently, so the score tells. */
        private void add(CpuUse use) {
            for (CpuUse.Worker worker : use.workers()) {
                if (method.isSingleShot()) {
                    double timedNanos = use.workers().stream()
                            .filter(partner -> partner.method.equals(worker.method))
                            .mapToLong(partner -> partner.timedNanos)
                            .average()
                            .orElseThrow();
                    String member = method.members().isEmpty() ? "" : worker.method;
                    worker.operations =
                            timedNanos / time(cpuUses.size(), member).nanos();
                } else {
                    worker.operations /= method.scale();
                }
            }
            cpuUses.add(use);
        }

        @Override
        public IterationTime time(int iteration, String member) {
            IterationResult result = all.get(iteration);
            double[] ofAll = scores(result.getRawPrimaryResults());
            return IterationTime.of(
                    member.isEmpty()
                            ? ofAll
                            : scores(result.getRawSecondaryResults().get(member)),
                    ofAll,
                    (double) result.getMetadata().getMeasuredOps());
        }

        @Override
        public CpuUse cpuUse(int iteration) {
            return cpuUses.get(iteration);
        }

        @Override
        public List<String> secondaryResults() {
            return all.stream()
                    .flatMap(result -> result.getRawSecondaryResults().keys().stream())
                    .filter(name -> !method.members().contains(name))
                    .distinct()
                    .sorted()
                    .toList();
        }

        @Override
        public double callNanos(int iteration) {
            return all.get(iteration).getPrimaryResult().getScore()
                    * whole.getParams().getOpsPerInvocation();
        }

        private double[] scores(Collection<?> threads) {
            return threads.stream()
                    .mapToDouble(thread -> ((Result<?>) thread).getScore() * method.scale())
                    .toArray();
        }

        @Override
        public String json(List<Integer> iterations) {
            BenchmarkResult part = new BenchmarkResult(
                    whole.getParams(), iterations.stream().map(all::get).toList());
            ByteArrayOutputStream json = new ByteArrayOutputStream();
            ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, UTF_8))
                    .writeOut(List.of(new RunResult(whole.getParams(), List.of(part))));
            return json.toString(UTF_8);
        }
    }
}
