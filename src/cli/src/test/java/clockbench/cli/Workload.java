package clockbench.cli;

import java.time.Instant;

/** A fixed amount of work to profile: {@code clock} or {@code plain}, then millions of steps. It builds for Java 8 too. */
public final class Workload {
    private Workload() {}

    public static void main(String[] args) {
        boolean clock = args[0].equals("clock");
        long state = 1;
        System.out.println("started");
        for (long batch = Long.parseLong(args[1]) * 1_000; batch > 0; batch--) {
            state = nanoTimeout(state);
            state += clock ? stampRequests() + expireSessions() : 0;
        }
        System.out.println("state " + state);
    }

    /** No clock read, whatever its name suggests. */
    private static long nanoTimeout(long seed) {
        long state = seed;
        for (int i = 0; i < 30_000; i++) {
            state = (state ^ (state >>> 29)) * 0x9E3779B97F4A7C15L;
        }
        return state;
    }

    private static long stampRequests() {
        long sum = 0;
        for (int i = 0; i < 1_000; i++) {
            sum += System.nanoTime();
        }
        return sum;
    }

    private static long expireSessions() {
        long sum = 0;
        for (int i = 0; i < 500; i++) {
            sum += Instant.now().getNano();
        }
        return sum;
    }
}
