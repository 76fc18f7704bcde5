import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Times the JDK's clocks in three JVMs by turns: on a healthy clock, on a slow one, and on the slow one with the library.
 * It is for Java 8, and light enough for the emulated guest.
 *
 * <p>{@code ReadSpeed JAVA LIBRARY SLOW}, where SLOW is a library that slows the clock, or in the guest {@code hpet}.
 */
public final class ReadSpeed {
    private static final String[] CLOCKS = {"nanoTime", "currentTimeMillis", "Instant.now"};
    private static final int WARM_TURNS = 10;
    private static final int TURNS = 31;
    private static final long TURN_NANOS = 10_000_000;
    private static final int BATCH = 200;

    /** Results go here, so that the JIT can drop neither a read nor an Instant. */
    private static volatile Object sink = "";

    private ReadSpeed() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length == 0) {
            takeTurns();
            return;
        }
        String java = arguments[0];
        boolean guest = arguments[2].equals("hpet");
        if (guest && !Files.exists(Paths.get("/run/in-guest"))) {
            throw new IllegalArgumentException("only the tests' guest may be switched to hpet");
        }
        String slow = guest ? "" : arguments[2];
        Side[] sides = {
            new Side(java, "", guest ? "tsc" : ""),
            new Side(java, slow, guest ? "hpet" : ""),
            new Side(java, arguments[1] + " " + slow, guest ? "hpet" : "")
        };
        System.out.println("median ns         threads   healthy      slow   library  library/healthy  slow/library");
        for (int clock = 0; clock < CLOCKS.length; clock++) {
            compare(sides, clock, 1);
        }
        compare(sides, 0, Runtime.getRuntime().availableProcessors());
    }

    private static void compare(Side[] sides, int clock, int threads) throws IOException {
        double[][] figures = new double[5][TURNS];
        for (int turn = -WARM_TURNS; turn < TURNS; turn++) {
            int at = Math.max(turn, 0);
            for (int side = 0; side < sides.length; side++) {
                figures[side][at] = sides[side].time(clock, threads);
            }
            figures[3][at] = figures[2][at] / figures[0][at];
            figures[4][at] = figures[1][at] / figures[2][at];
        }
        double[] medians = Arrays.stream(figures)
                .mapToDouble(row -> Arrays.stream(row).sorted().toArray()[TURNS / 2])
                .toArray();
        System.out.printf(
                "%-17s %7d %9.1f %9.1f %9.1f %16.2f %13.1f%n",
                CLOCKS[clock], threads, medians[0], medians[1], medians[2], medians[3], medians[4]);
    }

    /** One JVM under test. It ends when its input does. */
    private static final class Side {
        private final String clocksource;
        private final PrintStream orders;
        private final BufferedReader answers;

        Side(String java, String preload, String clocksource) throws IOException {
            String classes = System.getProperty("java.class.path");
            ProcessBuilder builder = new ProcessBuilder(
                    java, "-Xbatch", "-XX:+UseSerialGC", "-Xmx32m", "-Xmn4m", "-cp", classes, "ReadSpeed");
            builder.environment().put("LD_PRELOAD", preload);
            // Between its turns the guest is on tsc, and the library would step aside.
            builder.environment().put("CLOCKBENCH_PRELOAD", clocksource.isEmpty() ? "" : "force");
            Process process =
                    builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
            this.clocksource = clocksource;
            orders = new PrintStream(process.getOutputStream(), true, "UTF-8");
            answers = new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8));
        }

        double time(int clock, int threads) throws IOException {
            if (!clocksource.isEmpty()) {
                Files.write(
                        Paths.get("/sys/devices/system/clocksource/clocksource0/current_clocksource"),
                        clocksource.getBytes(StandardCharsets.UTF_8));
            }
            orders.println(clock + " " + threads);
            return Double.parseDouble(answers.readLine());
        }
    }

    private static void takeTurns() throws IOException, InterruptedException {
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            int clock = Integer.parseInt(order.split(" ", 2)[0]);
            int threads = Integer.parseInt(order.split(" ", 2)[1]);
            AtomicLong reads = new AtomicLong();
            long start = System.nanoTime();
            List<Thread> others = new ArrayList<>();
            while (others.size() < threads - 1) {
                Thread other = new Thread(() -> reads.addAndGet(readUntil(clock, start + TURN_NANOS)));
                other.start();
                others.add(other);
            }
            reads.addAndGet(readUntil(clock, start + TURN_NANOS));
            long nanos = System.nanoTime() - start;
            for (Thread other : others) {
                other.join();
            }
            System.out.println((double) nanos * threads / Math.max(1, reads.get()));
        }
    }

    private static long readUntil(int clock, long end) {
        long reads = 0;
        for (; System.nanoTime() < end; reads += BATCH) {
            sink = clock == 0 ? (Object) nanoTimes() : clock == 1 ? (Object) millis() : instants();
        }
        return reads;
    }

    private static long nanoTimes() {
        long sum = 0;
        for (int i = 0; i < BATCH; i++) {
            sum += System.nanoTime();
        }
        return sum;
    }

    private static long millis() {
        long sum = 0;
        for (int i = 0; i < BATCH; i++) {
            sum += System.currentTimeMillis();
        }
        return sum;
    }

    private static Instant[] instants() {
        Instant[] all = new Instant[BATCH];
        for (int i = 0; i < BATCH; i++) {
            all[i] = Instant.now();
        }
        return all;
    }
}
