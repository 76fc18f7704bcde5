package clockbench.hook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.util.Collection;
import java.util.Collections;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ScalarResult;

/** Adds what the {@link Stopwatch} read to each iteration's results, which JMH then sends to the program. */
public final class CpuUseProfiler implements InternalProfiler {
    /** The label of the secondary result that carries a {@link CpuUse}. */
    public static final String LABEL = "clockbench.cpu";

    private static final String ALLOWED_MASK = "Cpus_allowed:";

    private int allowedCpus;

    /** A secondary result whose score means nothing. */
    public static final class Carrier extends ScalarResult {
        private static final long serialVersionUID = 1;

        private final CpuUse use;

        Carrier(CpuUse use) {
            super(LABEL, 0, "", AggregationPolicy.MAX);
            this.use = use;
        }

        public CpuUse use() {
            return use;
        }
    }

    @Override
    public String getDescription() {
        return "Records how long each thread waited for a CPU";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        if (allowedCpus == 0) {
            allowedCpus = allowedCpus();
        }
        Stopwatch.beginIteration(benchmark.getThreads());
    }

    @Override
    public Collection<? extends Result<?>> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return Collections.singletonList(new Carrier(Stopwatch.endIteration(allowedCpus)));
    }

    /** The JVM's own count falls with a quota, under which the threads still run side by side between its pauses. */
    private static int allowedCpus() {
        try {
            for (String line : Files.readAllLines(new File(SchedStat.PROC, "self/status").toPath(), ISO_8859_1)) {
                if (line.startsWith(ALLOWED_MASK)) {
                    String mask = line.substring(ALLOWED_MASK.length()).trim().replace(",", "");
                    return new BigInteger(mask, 16).bitCount();
                }
            }
        } catch (IOException e) {
            // Only Linux tells.
        }
        return Runtime.getRuntime().availableProcessors();
    }
}
