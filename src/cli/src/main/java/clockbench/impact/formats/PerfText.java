package clockbench.impact.formats;

import static java.util.function.Predicate.not;

import clockbench.error.BadInputException;
import clockbench.impact.formats.PerfRow.Chain;
import clockbench.impact.frames.ClockRead;
import clockbench.impact.frames.Frame;
import clockbench.impact.frames.Frames;
import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.ClockShare;
import clockbench.impact.share.Share;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One table of {@code perf top} or {@code perf report}, as it is saved, pasted or quoted in a mail. */
final class PerfText {
    /** A percentage is printed to a hundredth, so each may be off by this much. */
    private static final double ROUNDING = 0.005;

    /** What is missing beyond this was cut off, however many rows were rounded. */
    private static final double MOST_ROUNDING = 0.5;

    private final List<PerfRow> rows = new ArrayList<>();
    private final PerfHeader header = new PerfHeader();

    private PerfText() {}

    static boolean isIn(String head) {
        return tables(head).stream().anyMatch(table -> !table.rows.isEmpty());
    }

    /** Counts every table of CPU time, such as one for each kind of core, weighed by its periods or else its samples. */
    static void read(String name, String text, ClockShare share) {
        List<PerfText> tables = tables(text);
        Events events = new Events();
        tables.removeIf(table -> table.rows.isEmpty() && table.header.samples == 0);
        tables.removeIf(table -> !events.accept(table.header.event(), table.header.samples));
        boolean byPeriods = tables.stream().allMatch(table -> table.header.periods > 0);
        boolean bySamples = tables.stream().allMatch(table -> table.header.samples > 0);
        List<String> counted =
                tables.stream().map(table -> table.header.event()).toList();
        for (PerfText table : tables) {
            PerfHeader header = table.header;
            header.events.stream().filter(not(header.event()::equals)).forEach(event -> events.leaveOut(event, 0));
            double weight = byPeriods ? header.periods : bySamples ? header.samples : 100;
            // Several screens of one event may show the same samples again.
            double samples = header.samples / Collections.frequency(counted, header.event());
            share.addWeighed(samples, () -> table.addTo(share, name, weight));
        }
        events.noteIn(name, share);
        share.nativeFramesWereRecorded();
        if (tables.size() > 1 && !byPeriods && !bySamples) {
            share.note(BlindSpot.INCOMPLETE);
        }
        if (tables.stream().anyMatch(table -> table.listed() > 100 * (1 - Share.SMALL))
                && tables.stream().flatMap(table -> table.rows.stream()).noneMatch(row -> row.symbol.inKernel())) {
            share.note(BlindSpot.USER_SPACE_ONLY);
        }
    }

    private static List<PerfText> tables(String text) {
        Frames frames = new Frames();
        List<PerfText> tables = new ArrayList<>(List.of(new PerfText()));
        PastedText.lines(text).forEach(line -> {
            boolean hasRows = !tables.get(tables.size() - 1).rows.isEmpty();
            if (PerfHeader.startsTable(line) || (hasRows && PerfHeader.isHeadings(line))) {
                tables.add(new PerfText());
            }
            tables.get(tables.size() - 1).addLine(line, frames);
        });
        return tables;
    }

    private void addLine(String line, Frames frames) {
        Optional<PerfRow> row = PerfRow.of(line, header, frames);
        row.ifPresent(rows::add);
        if (rows.isEmpty()) {
            header.read(line);
        } else if (row.isEmpty() && header.event().equals(header.events.get(0))) { // A graph is of the first event.
            rows.get(rows.size() - 1).addLine(line, frames);
        }
    }

    private boolean hasChildren() {
        return rows.stream().anyMatch(row -> !Double.isNaN(row.children));
    }

    private double listed() {
        return rows.stream().mapToDouble(row -> row.own).sum();
    }

    private void addTo(ClockShare share, String name, double weight) {
        // Two columns without headings that cannot be Children and Self may be Overhead and Latency, in either order.
        boolean areUnknown = header.columns.isEmpty() && rows.stream().anyMatch(row -> row.own > row.children);
        if (areUnknown || listed() > 101 + ROUNDING * rows.size()) {
            throw new BadInputException(name + " has percentages that add up to more than 100, or that lack their"
                    + " headings; give perf's table with its header and all its columns");
        }
        boolean fractal = rows.stream().anyMatch(PerfRow::isSurelyFractal);
        List<Chain> stacks = stacksOfEachSymbol(fractal);
        if (hasChildren()) {
            stacks = withWhatChildrenShow(stacks, fractal);
            share.systemCallsTake(readsUnder(role -> role == Frame.Role.SYSTEM_CALL) / 100 * weight);
        }
        double seen = sum(stacks, chain -> true);
        boolean partial = seen < 100 - Math.min(MOST_ROUNDING, ROUNDING * rows.size());
        double perPercent = weight / (partial ? 100 : seen);
        stacks.forEach(stack -> share.add(stack.frames(), stack.percent() * perPercent));
        share.addUnseen(partial ? (100 - seen) * perPercent : 0);
        if (rows.stream().noneMatch(PerfRow::hasGraph)) {
            share.note(BlindSpot.NO_CALLERS);
        }
        if (header.samples == 0) {
            // The lightest row has at least one sample.
            double lightest = rows.stream()
                    .filter(row -> row.own > 0)
                    .mapToDouble(row -> row.own)
                    .min()
                    .orElse(100);
            share.samplesAreAtLeast(100 / (lightest + ROUNDING), BlindSpot.UNCOUNTED);
        }
    }

    /** Shares out each symbol's own samples among the stacks that end in it. What perf pruned stays without callers. */
    private List<Chain> stacksOfEachSymbol(boolean fractal) {
        boolean children = hasChildren();
        // By default a graph runs from its symbol to the callers, but with --children from the root to its symbol.
        boolean fromRoot = rows.stream()
                .anyMatch(row -> row.chains(fractal).stream()
                        .anyMatch(chain -> endsIn(chain.frames(), row)
                                && !chain.frames().get(0).equals(row.symbol)));
        List<Chain> stacks = new ArrayList<>();
        for (PerfRow row : rows) {
            double own = row.own;
            List<Chain> chains = new ArrayList<>();
            for (Chain chain : row.chains(fractal)) {
                List<Frame> frames = new ArrayList<>(fromRoot ? chain.frames() : ClockShare.reversed(chain.frames()));
                boolean isOfCallees = fromRoot && children && frames.get(0).equals(row.symbol);
                if (!endsIn(frames, row)) {
                    frames.add(row.symbol);
                }
                if (!isOfCallees) {
                    chains.add(new Chain(frames, chain.percent()));
                }
            }
            double drawn = sum(chains, chain -> true);
            if (own > drawn) {
                chains.add(new Chain(List.of(row.symbol), own - drawn));
            }
            double scale = own > drawn ? 1 : own / drawn;
            chains.stream()
                    .filter(chain -> own > 0)
                    .forEach(chain -> stacks.add(new Chain(row.inItsTask(chain.frames()), chain.percent() * scale)));
        }
        return stacks;
    }

    /** The top of a list with --children has few samples of its own, yet its first column or its first graph tells. */
    private List<Chain> withWhatChildrenShow(List<Chain> stacks, boolean fractal) {
        List<Chain> firstGraph = rows.get(0).chains(fractal);
        // Its narrow branches are pruned, so it can prove a large share, but never a small one.
        if (sum(firstGraph, PerfText::readsClock) > Math.max(100 * Share.SMALL, sum(stacks, PerfText::readsClock))) {
            return firstGraph;
        }
        Optional<PerfRow> read = heaviest(Frame.Role::readsClock);
        double missing = readsUnder(Frame.Role::readsClock) - sum(stacks, PerfText::readsClock);
        if (read.isEmpty() || missing <= 0) {
            return stacks;
        }
        // They are among the samples of its callees, which no stack ties to it, or else in the unlisted rest.
        double others = sum(stacks, chain -> !readsClock(chain));
        double room = Math.max(0, 100 - missing - sum(stacks, PerfText::readsClock));
        double kept = others > room ? room / others : 1;
        return Stream.concat(
                        stacks.stream()
                                .map(chain ->
                                        readsClock(chain) ? chain : new Chain(chain.frames(), chain.percent() * kept)),
                        Stream.of(new Chain(List.of(read.get().symbol), missing)))
                .toList();
    }

    /** Returns the Children column of the heaviest such row, less the CPU-time clocks, which use clock_gettime too. */
    private double readsUnder(Predicate<Frame.Role> role) {
        return heaviest(role).map(row -> row.children).orElse(0.0)
                - heaviest(Frame.Role.CPU_TIME::equals).map(row -> row.children).orElse(0.0);
    }

    private Optional<PerfRow> heaviest(Predicate<Frame.Role> role) {
        return rows.stream()
                .filter(row -> role.test(row.symbol.role()) && !Double.isNaN(row.children))
                .max(Comparator.comparingDouble(row -> row.children));
    }

    private static boolean endsIn(List<Frame> frames, PerfRow row) {
        return frames.get(frames.size() - 1).equals(row.symbol);
    }

    private static boolean readsClock(Chain chain) {
        return ClockRead.in(chain.frames())
                .filter(read -> read.origin() != ClockRead.Origin.CPU_TIME)
                .isPresent();
    }

    private static double sum(List<Chain> chains, Predicate<Chain> which) {
        return chains.stream().filter(which).mapToDouble(Chain::percent).sum();
    }
}
