package clockbench.measure.forks;

import clockbench.host.Clocksources;

/** Asks the driver for clocksources, no more often than it must, and reads back what the kernel is on. */
final class ClocksourceWatch {
    private final Driver driver;
    private String wanted;
    private String seen = Clocksources.current();

    ClocksourceWatch(Driver driver, String active) {
        this.driver = driver;
        this.wanted = active;
    }

    void ask(String clocksource) {
        if (!clocksource.equals(wanted)) {
            wanted = clocksource;
            driver.switchTo(clocksource);
            look();
        }
    }

    String look() {
        seen = Clocksources.current();
        return seen;
    }

    String lastSeen() {
        return seen;
    }
}
