package clockbench.clock;

final class FfmClock extends NativeCoarseClock {
    FfmClock() {
        super(Mechanism.FFM);
        if (!Foreign.AVAILABLE) {
            throw new ClockUnavailableException("FFM needs JDK 22 or later, and this is JDK " + JavaVersion.FEATURE);
        }
    }

    @Override
    public long epochNanos() {
        return NativeReads.clockNanos(REALTIME_COARSE);
    }

    @Override
    public long monotonicNanos() {
        return NativeReads.clockNanos(MONOTONIC_COARSE);
    }
}
