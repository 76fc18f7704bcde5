package clockbench.clock;

import static clockbench.clock.ClockPair.MONOTONIC_COARSE;
import static clockbench.clock.ClockPair.REALTIME_COARSE;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the kernel's data page, and recognises its layout by behaviour. */
final class PageFinder {
    private static final int TICKS_TO_WATCH = 3;
    private static final int MAX_LOOKS = 1_000;
    private static final long PAUSE_NANOS = 1_000_000;
    private static final int TIME_NAMESPACE_MODE = Integer.MAX_VALUE;

    private PageFinder() {}

    /** This process's page, or the reason why it has none. The search is made once. */
    static final class Outcome {
        static final Outcome HERE = search();

        final KernelPage page;
        private final @Nullable String problem;

        private Outcome(KernelPage page, @Nullable String problem) {
            this.page = page;
            this.problem = problem;
        }

        private static Outcome search() {
            try {
                Shim.require();
                return new Outcome(find(), null);
            } catch (RuntimeException | LinkageError | IOException e) {
                // The page is never read: require() throws before any clock is made.
                KernelPage none = new KernelPage(0, new PageLayout(0, 0, false), 0);
                return new Outcome(
                        none, "the kernel's data page cannot be used: " + ClockUnavailableException.reasonFor(e));
            }
        }

        void require() {
            if (problem != null) {
                throw new ClockUnavailableException(problem);
            }
        }
    }

    private static KernelPage find() throws IOException {
        String mapping;
        try (Stream<String> maps = Files.lines(Paths.get("/proc/self/maps"), StandardCharsets.ISO_8859_1)) {
            mapping = maps.filter(line -> line.endsWith(" [vvar]"))
                    .findFirst()
                    .orElseThrow(
                            () -> new ClockUnavailableException("this process has no [vvar] mapping, as with vdso=0"));
        }
        String[] range = mapping.split("[- ]", 3);
        return recognise(Long.parseUnsignedLong(range[0], 16), Long.parseUnsignedLong(range[1], 16));
    }

    static KernelPage recognise(long start, long end) {
        if (!Shim.isReadable(start)) {
            throw new ClockUnavailableException("it is not readable");
        }
        return PageLayout.known()
                .flatMap(layout -> candidates(start, end, layout))
                .filter(PageFinder::followsTheKernel)
                .findFirst()
                .orElseThrow(() -> new ClockUnavailableException("no known layout agrees with clock_gettime"));
    }

    private static Stream<KernelPage> candidates(long start, long end, PageLayout layout) {
        KernelPage first = new KernelPage(start, layout, 0);
        if (PageReads.sequence(first.head) != 1 || PageReads.clockMode(first.head) != TIME_NAMESPACE_MODE) {
            return Stream.of(first);
        }
        // A time namespace's own page holds each clock's offset where the time would be.
        long offsetNanos = PageReads.entryNanos(first.head, layout.entry(MONOTONIC_COARSE));
        // The real data has then moved to one of these pages, depending on the kernel.
        return Stream.of(1, 3)
                .map(slot -> start + (long) slot * Shim.pageSize())
                .filter(address -> address < end && Shim.isReadable(address))
                .map(address -> new KernelPage(address, layout, offsetNanos));
    }

    /** Both coarse clocks must equal the kernel's answers, and the sequence must move with them, tick after tick. */
    private static boolean followsTheKernel(KernelPage page) {
        int ticks = -1;
        long lastTime = 0;
        int lastSequence = 0;
        for (int look = 0; look < MAX_LOOKS && ticks < TICKS_TO_WATCH; look++) {
            int sequence = PageReads.sequence(page.head);
            long time = Shim.readNanos(MONOTONIC_COARSE);
            long wall = Shim.readNanos(REALTIME_COARSE);
            long pageTime =
                    PageReads.entryNanos(page.head, page.layout.entry(MONOTONIC_COARSE)) + page.monotonicOffsetNanos;
            long pageWall = PageReads.entryNanos(page.head, page.layout.entry(REALTIME_COARSE));
            RawMemory.loadFence();
            boolean undisturbed = sequence == PageReads.sequence(page.head)
                    && wall == Shim.readNanos(REALTIME_COARSE)
                    && time == Shim.readNanos(MONOTONIC_COARSE);
            // clock_gettime waits out a writer, so a sequence that stayed odd across it is no lock at all.
            if (undisturbed && (sequence % 2 != 0 || pageTime != time || pageWall != wall)) {
                return false;
            }
            if (undisturbed && time != lastTime && sequence != lastSequence) {
                ticks++;
                lastTime = time;
                lastSequence = sequence;
            }
            pause();
        }
        return ticks == TICKS_TO_WATCH;
    }

    /** An interrupted thread does not park, and would use up its looks within one tick. */
    private static void pause() {
        long end = System.nanoTime() + PAUSE_NANOS;
        while (System.nanoTime() < end) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }
}
