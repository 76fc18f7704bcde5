package clockbench.clock;

import clockbench.clock.internal.Foreign;

final class FfmClock extends NativeCoarseClock {
    FfmClock() {
        super(Mechanism.FFM);
        Shim.refuseFor(Foreign.downcallProblem());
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
