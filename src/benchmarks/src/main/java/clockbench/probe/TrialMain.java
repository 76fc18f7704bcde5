package clockbench.probe;

import java.time.Duration;

/** Tests whatever answers this JVM's reads of the time against the kernel itself. It is started under the preload library. */
public final class TrialMain {
    /**
     * Begins the one line of whole numbers: a read's cost in picoseconds, the steps back, the reads that were watched for
     * them, and the distance from the kernel in nanoseconds, at the 99th percentile and at worst.
     */
    public static final String LINE_PREFIX = "trial: ";

    private TrialMain() {}

    public static void main(String[] args) {
        Kernel.require();
        double nanos = Cost.nanos(System::nanoTime, Duration.ofMillis(300));
        Order order = Order.withinThread(System::nanoTime, Duration.ofMillis(100))
                .plus(Order.acrossCpus(System::nanoTime, Duration.ofMillis(250)));
        Agreement elapsed = Agreement.of(System::nanoTime, () -> Kernel.syscallNanos(Kernel.MONOTONIC));
        Agreement wall =
                Agreement.of(() -> Kernel.libcNanos(Kernel.REALTIME), () -> Kernel.syscallNanos(Kernel.REALTIME));
        System.out.println(LINE_PREFIX + Math.round(1000 * nanos) + " " + order.steps + " " + order.reads + " "
                + Math.max(elapsed.mostNanos, wall.mostNanos) + " " + Math.max(elapsed.worstNanos, wall.worstNanos));
    }
}
