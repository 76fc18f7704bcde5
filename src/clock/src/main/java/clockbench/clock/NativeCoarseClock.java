package clockbench.clock;

/** The kernel's coarse clocks, by any of the ways that need the shim. */
abstract class NativeCoarseClock implements ClockPair {
    private final Mechanism mechanism;

    NativeCoarseClock(Mechanism mechanism) {
        Shim.require();
        this.mechanism = mechanism;
    }

    @Override
    public final Mechanism mechanism() {
        return mechanism;
    }

    @Override
    public final long resolutionNanos() {
        return Shim.resolutionNanos(MONOTONIC_COARSE);
    }
}
