package clockbench.probe;

import java.util.function.LongSupplier;

/** The rate of a clock against a reference, from the making of this object until it is read. */
final class Rate {
    private final LongSupplier clock;
    private final LongSupplier reference;
    private final Point start;

    private static final class Point {
        final long clock;
        final long reference;

        Point(long clock, long reference) {
            this.clock = clock;
            this.reference = reference;
        }
    }

    Rate(LongSupplier clock, LongSupplier reference) {
        this.clock = clock;
        this.reference = reference;
        this.start = point();
    }

    /** Returns the clock's units per unit of the reference. */
    double ratio() {
        Point end = point();
        return (double) (end.clock - start.clock) / (end.reference - start.reference);
    }

    /** Returns by how many parts per million the clock runs fast, given the reference's nominal frequency. */
    double ppm(double referenceHertz) {
        return (ratio() * referenceHertz / 1e9 - 1) * 1e6;
    }

    /** Keeps the tightest of many brackets, since an interrupt between two reads would look like drift. */
    private Point point() {
        Point best = new Point(0, 0);
        long narrowest = Long.MAX_VALUE;
        for (int i = 0; i < 200; i++) {
            long before = clock.getAsLong();
            long reading = reference.getAsLong();
            long width = clock.getAsLong() - before;
            if (width < narrowest) {
                narrowest = width;
                best = new Point(before + width / 2, reading);
            }
        }
        return best;
    }
}
