package clockbench.clock;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Stands in for a team's service. It logs its clock's health, and then reads the time every 20 ms for ten minutes. */
public final class SmallService {
    private SmallService() {}

    public static void main(String[] args) {
        ClockHealth health = Clocks.health();
        System.out.println(health + "; answering: " + health.isPreloadAnswering());
        long end = System.nanoTime() + Duration.ofMinutes(10).toNanos();
        while (System.nanoTime() < end) {
            LockSupport.parkNanos(20_000_000);
        }
    }
}
