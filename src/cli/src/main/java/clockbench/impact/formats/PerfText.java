package clockbench.impact.formats;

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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One table of {@code perf top} or {@code perf report}, as it is saved, pasted or quoted in a mail. */
final class PerfText {
    private static final Pattern SAMPLES = Pattern.compile(
            "[#\\s]*+(?:Samples|Events): (\\d{1,12}+)([KMG]?)\\s*+(?:of events? '(?:anon group \\{ )?([^']{1,99}+))?");
    private static final Pattern SCREEN = Pattern.compile("\\s*+PerfTop:[^\\[]*+(?:\\[\\d++(?:Hz)? ([^\\]]{1,99}+))?");
    private static final Pattern HEADINGS = Pattern.compile("[#\\s]*+(Overhead|Children)\\s");
    private static final Pattern CPU_EVENT = Pattern.compile("(?<!stalled-)cycles|cpu-clock|task-clock|cpu_clk");

    /** A percentage is printed to a hundredth, so each may be off by this much. */
    private static final double ROUNDING = 0.005;

    /** What is missing beyond this was cut off, however many rows were rounded. */
    private static final double MOST_ROUNDING = 0.5;

    private final List<PerfRow> rows = new ArrayList<>();
    private String event = "";
    private String firstHeading = "";
    private double samples;

    private PerfText() {}

    static boolean isIn(String head) {
        Frames frames = new Frames();
        return PastedText.lines(head).anyMatch(line -> PerfRow.of(line, frames).isPresent());
    }

    static boolean isOfCpuTime(String event) {
        return CPU_EVENT.matcher(event).find();
    }

    static BadInputException ofAnotherEvent(String name) {
        return new BadInputException(name + " counts another event than cycles or cpu-clock, which does not tell where"
                + " the CPU goes; record with perf record -g, or " + ProfileFile.USE_PID);
    }

    /** Of several events or screens, takes the fullest table of CPU time, and of equals the last. */
    static void read(String name, String text, ClockShare share) {
        List<PerfText> tables = tables(text);
        tables.removeIf(table -> table.rows.isEmpty());
        Collections.reverse(tables);
        tables.stream()
                .filter(table -> table.event.isEmpty() || isOfCpuTime(table.event))
                .max(Comparator.comparingDouble(table -> Math.rint(table.listed())))
                .orElseThrow(() -> ofAnotherEvent(name))
                .addTo(share, name);
    }

    private static List<PerfText> tables(String text) {
        Frames frames = new Frames();
        List<PerfText> tables = new ArrayList<>(List.of(new PerfText()));
        PastedText.lines(text).forEach(line -> {
            Matcher counted = SAMPLES.matcher(line);
            Matcher screen = SCREEN.matcher(line);
            Matcher headings = HEADINGS.matcher(line);
            boolean isHeader = counted.lookingAt() || screen.lookingAt() || headings.lookingAt();
            if (isHeader && !tables.get(tables.size() - 1).rows.isEmpty()) {
                tables.add(new PerfText());
            }
            PerfText table = tables.get(tables.size() - 1);
            if (!isHeader) {
                table.addLine(line, frames);
            } else if (counted.lookingAt()) {
                int thousands = counted.group(2).isEmpty() ? 0 : 1 + "KMG".indexOf(counted.group(2));
                table.samples = Long.parseLong(counted.group(1)) * Math.pow(1000, thousands);
                table.event = Optional.ofNullable(counted.group(3)).orElse("");
            } else if (screen.lookingAt()) {
                table.event = Optional.ofNullable(screen.group(1)).orElse("");
            } else {
                table.firstHeading = headings.group(1);
            }
        });
        return tables;
    }

    private void addLine(String line, Frames frames) {
        Optional<PerfRow> row = PerfRow.of(line, frames);
        row.ifPresent(rows::add);
        if (row.isEmpty() && !rows.isEmpty()) {
            rows.get(rows.size() - 1).addLine(line, frames);
        }
    }

    /** With --children, the first column counts a symbol's callees too, and the second the symbol alone. */
    private boolean hasChildren() {
        return !firstHeading.equals("Overhead") && rows.stream().allMatch(row -> row.second() <= row.first());
    }

    private double listed() {
        return rows.stream()
                .mapToDouble(hasChildren() ? PerfRow::second : PerfRow::first)
                .sum();
    }

    private void addTo(ClockShare share, String name) {
        if (listed() > 101 + ROUNDING * rows.size()) {
            throw new BadInputException(
                    name + " has percentages that add up to more than 100; give one table of perf's,"
                            + " with its header and all its columns");
        }
        boolean fractal = rows.stream().anyMatch(PerfRow::isSurelyFractal);
        List<Chain> stacks = stacksOfEachSymbol(fractal);
        if (hasChildren()) {
            stacks = withWhatChildrenShow(stacks, fractal);
        }
        double seen = sum(stacks, chain -> true);
        if (seen == 0) {
            throw ProfileFile.noSamples(name);
        }
        boolean partial = seen < 100 - Math.min(MOST_ROUNDING, ROUNDING * rows.size());
        double perPercent = (samples > 0 ? samples : 100) / (partial ? 100 : seen);
        stacks.forEach(stack -> share.add(stack.frames(), stack.percent() * perPercent));
        share.nativeFramesWereRecorded();
        share.addUnseen(partial ? (100 - seen) * perPercent : 0);
        if (!event.isEmpty()) {
            share.eventIsCpu();
        }
        if (seen > 100 * (1 - Share.SMALL)
                && rows.stream().noneMatch(row -> row.symbol().inKernel())) {
            share.note(BlindSpot.USER_SPACE_ONLY);
        }
        if (rows.stream().noneMatch(PerfRow::hasGraph)) {
            share.note(BlindSpot.NO_CALLERS);
        }
        if (samples == 0) {
            // The lightest row has at least one sample.
            double lightest = rows.stream().mapToDouble(PerfRow::first).min().orElseThrow();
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
                                && !chain.frames().get(0).equals(row.symbol())));
        List<Chain> stacks = new ArrayList<>();
        for (PerfRow row : rows) {
            double own = children ? row.second() : row.first();
            List<Chain> chains = new ArrayList<>();
            for (Chain chain : row.chains(fractal)) {
                List<Frame> frames = new ArrayList<>(fromRoot ? chain.frames() : ClockShare.reversed(chain.frames()));
                boolean isOfCallees = fromRoot && children && frames.get(0).equals(row.symbol());
                if (!endsIn(frames, row)) {
                    frames.add(row.symbol());
                }
                if (!isOfCallees) {
                    chains.add(new Chain(frames, chain.percent()));
                }
            }
            double drawn = sum(chains, chain -> true);
            if (own > drawn) {
                chains.add(new Chain(List.of(row.symbol()), own - drawn));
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
        // A CPU-time clock goes through clock_gettime too.
        double cpuTime = heaviest(role -> role == Frame.Role.CPU_TIME)
                .map(PerfRow::first)
                .orElse(0.0);
        Optional<PerfRow> read = heaviest(Frame.Role::readsClock);
        double missing = read.map(PerfRow::first).orElse(0.0) - cpuTime - sum(stacks, PerfText::readsClock);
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
                        Stream.of(new Chain(List.of(read.get().symbol()), missing)))
                .toList();
    }

    private Optional<PerfRow> heaviest(Predicate<Frame.Role> role) {
        return rows.stream()
                .filter(row -> role.test(row.symbol().role()))
                .max(Comparator.comparingDouble(PerfRow::first));
    }

    private static boolean endsIn(List<Frame> frames, PerfRow row) {
        return frames.get(frames.size() - 1).equals(row.symbol());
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
