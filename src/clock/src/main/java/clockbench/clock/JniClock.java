package clockbench.clock;

final class JniClock extends NativeCoarseClock {
    JniClock() {
        super(Mechanism.JNI);
    }

    @Override
    public long epochNanos() {
        return Shim.readNanos(REALTIME_COARSE);
    }

    @Override
    public long monotonicNanos() {
        return Shim.readNanos(MONOTONIC_COARSE);
    }
}
