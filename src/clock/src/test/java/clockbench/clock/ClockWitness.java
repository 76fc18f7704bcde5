package clockbench.clock;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Checks the clocks in a JVM of its own: in a guest, in a namespace, or on another processor. It needs no test library,
 * and fails by throwing.
 *
 * <ul>
 *   <li>{@code agree NAME...}: each mechanism gives right values, or with {@code !} in front, is unavailable.
 *   <li>{@code endure DIR}: reads on all CPUs, from when it makes {@code DIR/reading} until {@code DIR/stop} appears.
 *   <li>{@code health}: prints what {@link Clocks#health} finds.
 *   <li>{@code drift SECONDS}: prints how far the counter clock strays from the kernel's.
 * </ul>
 */
public final class ClockWitness {
    private static final long UNORDERED_SLACK_NANOS = 1_000;

    /** The JDK's clock is the kernel's, unless the preload library stands between them. */
    private static final ClockPair KERNEL = System.getenv("LD_PRELOAD") == null ? JdkClock.WALL : new VdsoClock();

    private ClockWitness() {}

    private static final class VdsoClock implements FineClock {
        VdsoClock() {
            Shim.require();
        }

        @Override
        public long epochNanos() {
            return Shim.readNanos(REALTIME);
        }

        @Override
        public long monotonicNanos() {
            return Shim.readNanos(MONOTONIC);
        }

        @Override
        public long toEpochNanos(long monotonicNanos) {
            return monotonicNanos + epochNanos() - monotonicNanos();
        }

        @Override
        public Mechanism mechanism() {
            return Mechanism.JNI;
        }
    }

    public static void main(String[] args) throws IOException {
        switch (args[0]) {
            case "agree" -> Stream.of(args).skip(1).forEach(ClockWitness::agree);
            case "health" -> System.out.println(Clocks.health());
            case "drift" -> drift(Duration.ofSeconds(Long.parseLong(args[1])));
            default -> {
                Path folder = Path.of(args[1]);
                Clocks.fineMonotonic(Mechanism.COUNTER);
                Files.createFile(folder.resolve("reading"));
                long steps = endure(() -> Files.exists(folder.resolve("stop")));
                require(steps > 0, "the readers never saw the wall clock stepped");
            }
        }
    }

    static void agree(String name) {
        if (name.startsWith("!")) {
            try {
                open(Mechanism.valueOf(name.substring(1)));
            } catch (ClockUnavailableException e) {
                System.out.println(name + ": " + e.getMessage());
                return;
            }
            throw new AssertionError(name + " is available");
        }
        ClockPair clock = open(Mechanism.valueOf(name));
        long first = clock.monotonicNanos();
        // A coarse clock's lag has no hard bound, so its floor is the kernel's own coarse reading.
        boolean fine = clock instanceof FineClock;
        ClockPair floor = fine ? KERNEL : open(Mechanism.JNI);
        long slack = fine ? UNORDERED_SLACK_NANOS : 0;
        long end = System.nanoTime() + 100_000_000;
        for (int i = 0; i < 1_000 || System.nanoTime() < end; i++) {
            between(name, floor.monotonicNanos() - slack, clock.monotonicNanos(), KERNEL.monotonicNanos() + slack);
            between(name, floor.epochNanos() - slack, clock.epochNanos(), KERNEL.epochNanos() + slack);
            between(
                    name,
                    (floor.epochNanos() - slack) / 1_000_000,
                    clock.epochMillis(),
                    KERNEL.epochMillis() + (fine ? 1 : 0));
        }
        require(clock.monotonicNanos() > first, name + " stands still");
        between(name + " lag", -slack, -clock.monotonicNanos() + KERNEL.monotonicNanos(), 1_000_000_000);
        System.out.println(name + " agrees on " + System.getProperty("os.arch"));
    }

    /** Returns how many steps of the wall clock the readers saw. */
    static long endure(BooleanSupplier stop) {
        List<CompletableFuture<Long>> readers = IntStream.range(
                        0, Runtime.getRuntime().availableProcessors())
                .mapToObj(cpu -> CompletableFuture.supplyAsync(() -> read(stop), task -> new Thread(task).start()))
                .toList();
        return readers.stream().mapToLong(CompletableFuture::join).sum();
    }

    private static long read(BooleanSupplier stop) {
        ClockPair kernel = open(Mechanism.JNI);
        ClockPair page = open(Mechanism.KERNEL_PAGE);
        List<ClockPair> clocks = List.of(page, new CounterClock(), new CounterClock.Ordered());
        long[] last = new long[clocks.size()];
        long lastOffset = kernel.epochNanos() - kernel.monotonicNanos();
        long steps = 0;
        while (!stop.getAsBoolean()) {
            for (int i = 0; i < 3_000; i++) {
                ClockPair clock = clocks.get(i % 3);
                long monotonicFloor = kernel.monotonicNanos();
                long wallFloor = kernel.epochNanos();
                long wall = clock.epochNanos();
                long wallCeiling = KERNEL.epochNanos();
                long now = clock.monotonicNanos();
                between(
                        clock.mechanism() + " monotonic",
                        Math.max(last[i % 3], monotonicFloor),
                        now,
                        KERNEL.monotonicNanos() + UNORDERED_SLACK_NANOS);
                last[i % 3] = now;
                // A reading with a step beside it, or two, has no bracket. Steps take far longer than this.
                long offset = wallFloor - monotonicFloor;
                if (wallCeiling >= wallFloor
                        && System.nanoTime() - monotonicFloor < 50_000_000
                        && wallCeiling - wallFloor < 50_000_000) {
                    between(clock.mechanism() + " wall", wallFloor, wall, wallCeiling + UNORDERED_SLACK_NANOS);
                }
                steps += Math.abs(offset - lastOffset) > 600_000_000_000L ? 1 : 0;
                lastOffset = offset;
            }
        }
        return steps;
    }

    /** Bounds the error by the far end of the tightest of a thousand brackets, ten times a second. */
    private static void drift(Duration period) {
        MonotonicClock counter = Clocks.fineMonotonic(Mechanism.COUNTER);
        long worst = 0;
        long end = System.nanoTime() + period.toNanos();
        while (System.nanoTime() < end) {
            long tightest = Long.MAX_VALUE;
            for (int i = 0; i < 1_000; i++) {
                long before = System.nanoTime();
                long reading = counter.monotonicNanos();
                tightest =
                        Math.min(tightest, Math.max(Math.abs(System.nanoTime() - reading), Math.abs(reading - before)));
            }
            worst = Math.max(worst, tightest);
            LockSupport.parkNanos(100_000_000);
        }
        System.out.println("fineCounter stayed within " + worst + " ns of the kernel's clock for " + period);
    }

    static ClockPair open(Mechanism mechanism) {
        return mechanism.name().startsWith("COUNTER")
                ? (ClockPair) Clocks.fineWall(mechanism)
                : Clocks.coarse(mechanism);
    }

    private static void between(String what, long low, long value, long high) {
        if (value < low || value > high) {
            throw new AssertionError(what + ": " + value + " is outside " + low + " to " + high);
        }
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new AssertionError(problem);
        }
    }
}
