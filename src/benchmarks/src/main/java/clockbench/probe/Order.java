package clockbench.probe;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How often a monotonic clock went back, by how much at most, and in how many reads. */
final class Order {
    static final Order NOT_TRIED = new Order(0, 0, 0);

    private static final int MAX_CPUS = 1024;

    final long steps;
    final long largestNanos;
    final long reads;

    private Order(long steps, long largestNanos, long reads) {
        this.steps = steps;
        this.largestNanos = largestNanos;
        this.reads = reads;
    }

    Order plus(Order other) {
        return new Order(steps + other.steps, Math.max(largestNanos, other.largestNanos), reads + other.reads);
    }

    static Order withinThread(LongSupplier clock, Duration period) {
        return watch(clock, new AtomicLong(Long.MIN_VALUE), period);
    }

    /** Pins one thread to each CPU that this process may use. Needs the shim, and two CPUs. */
    static Order acrossCpus(LongSupplier clock, Duration period) {
        List<Integer> cpus =
                IntStream.range(0, MAX_CPUS).filter(Kernel::mayRunOn).boxed().collect(Collectors.toList());
        if (cpus.size() < 2) {
            return NOT_TRIED;
        }
        AtomicLong latest = new AtomicLong(Long.MIN_VALUE);
        CompletableFuture<Void> allStarted = new CompletableFuture<>();
        List<CompletableFuture<Order>> watchers = cpus.stream()
                .map(cpu -> CompletableFuture.supplyAsync(
                        () -> {
                            allStarted.join();
                            return Kernel.pinTo(cpu) ? watch(clock, latest, period) : NOT_TRIED;
                        },
                        task -> new Thread(task, "order-cpu-" + cpu).start()))
                .collect(Collectors.toList());
        allStarted.complete(null);
        return watchers.stream().map(CompletableFuture::join).reduce(NOT_TRIED, Order::plus);
    }

    /** Whatever {@code latest} holds was read before it was stored, so a read after loading it must not be smaller. */
    private static Order watch(LongSupplier clock, AtomicLong latest, Duration period) {
        long steps = 0;
        long largest = 0;
        long reads = 0;
        long end = System.nanoTime() + period.toNanos();
        do {
            for (int i = 0; i < 256; i++) {
                long earlier = latest.get();
                long now = clock.getAsLong();
                latest.lazySet(now);
                if (now < earlier) {
                    steps++;
                    largest = Math.max(largest, earlier - now);
                }
                reads++;
            }
        } while (System.nanoTime() < end);
        return new Order(steps, largest, reads);
    }
}
