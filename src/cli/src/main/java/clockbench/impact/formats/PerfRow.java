package clockbench.impact.formats;

import clockbench.impact.frames.Frame;
import clockbench.impact.frames.Frames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A symbol in perf's list, with the call graph that is printed beneath it. Weights are in percent of all samples. */
final class PerfRow {
    private static final String PERCENT = "(\\d{1,3}+(?:[.,]\\d{1,4}+)?)%";

    /** A row reads as in "+ 41.50% 2.00% java [kernel] [k] read_hpet", unless its columns were reordered. */
    private static final Pattern USUAL_START = Pattern.compile("[-+\\s]*+" + PERCENT + "\\s");

    private static final Pattern CELL = Pattern.compile("(?<![\\w.,])" + PERCENT + "(?!\\S)");
    private static final Pattern SYMBOL = Pattern.compile("(?<!\\S)\\[([.kguH])]\\s++(?=\\S)");

    /** Until Linux 3.2, as in "1234.00 41.5% read_hpet [kernel.kallsyms]". */
    private static final Pattern OLD_ROW =
            Pattern.compile("\\s*+\\d++\\.00[\\s-]++" + PERCENT + "[\\s:]++(\\S++)\\s*+(\\S*+)\\s*+");

    /** A line of a call graph, as --stdio or the browser draws it. Without a percentage it is an only child. */
    private static final Pattern BRANCH = Pattern.compile("([-+|\\s]*+)(?:" + PERCENT + "(?:--)?\\s*+)?(.*+)");

    private static final Pattern ADDRESS = Pattern.compile("(?:0x)?\\p{XDigit}{6,}+|0x\\p{XDigit}++|\\[unknown]");
    private static final Pattern LIBRARY =
            Pattern.compile("\\[(?:vdso|vsyscall|JIT)]|(?<![\\w.+-])[\\w.+-]{1,99}\\.(?:so(?:\\.\\d++)*+|map)\\b");

    private static final Pattern IDLE_COMMAND = Pattern.compile("(?<!\\S)swapper\\b");
    static final Frame IDLE_TASK = Frame.of("swapper");

    /** What follows a wide gap is another column, or the edge of the browser's window. */
    private static final Pattern FURTHER_COLUMNS = Pattern.compile("\\s{2}|\\s*+[▒◆│]");

    /** perf records 127 frames unless it is told otherwise. */
    private static final int MAX_DEPTH = 1024;

    final Frame symbol;

    /** The symbol's own share: perf's Overhead or Self column. */
    final double own;

    /** The share with the symbol's callees: perf's Children column, or NaN. */
    final double children;

    private final boolean idle;
    private final Branch root = new Branch(null, -1, Double.NaN);
    private final List<Branch> branches = new ArrayList<>();
    private final Deque<Branch> open = new ArrayDeque<>(List.of(root));
    private boolean graphEnded;

    /** A stack in the order in which perf printed it. */
    record Chain(List<Frame> frames, double percent) {}

    /** A run of frames with one percentage. */
    private static final class Branch {
        private final @Nullable Branch parent;
        private final int column;
        private final double printed;
        private final int depth;
        private final List<Frame> frames = new ArrayList<>();
        private double printedBeneath;
        private double weight;

        Branch(@Nullable Branch parent, int column, double printed) {
            this.parent = parent;
            this.column = column;
            this.printed = printed;
            depth = parent == null ? 0 : parent.depth + parent.frames.size();
        }
    }

    private PerfRow(double own, double children, String library, String symbol, boolean inKernel, Frames frames) {
        this.own = own;
        this.children = children;
        idle = IDLE_COMMAND.matcher(library).find();
        this.symbol = frames.of(spelt(symbol, library, inKernel));
        root.weight = Double.isNaN(children) ? own : children;
    }

    /** Spells a frame as in collapsed stacks, where one that has no name goes by its library. */
    static String spelt(String symbol, String library, boolean inKernel) {
        if (inKernel) {
            return symbol + Frame.KERNEL_MARK;
        }
        Matcher file = LIBRARY.matcher(library);
        // Whatever runs in the preload library is a read, and its name tells that it was there.
        boolean byLibrary =
                symbol.isEmpty() || ADDRESS.matcher(symbol).matches() || library.contains("clockbench-preload");
        if (byLibrary && file.find()) {
            return file.group();
        }
        // Nearly all of the vDSO reads the time, whatever a kernel calls its functions.
        return library.contains("[vdso]") ? "[vdso] " + symbol : symbol;
    }

    static Optional<PerfRow> of(String line, PerfHeader header, Frames frames) {
        Matcher mark = SYMBOL.matcher(line);
        if (mark.find() && (header.isReordered || USUAL_START.matcher(line).lookingAt())) {
            List<String> cells =
                    CELL.matcher(line).results().map(cell -> cell.group(1)).toList();
            double own = header.cell(cells, Double.isNaN(header.cell(cells, "Self")) ? "Overhead" : "Self");
            String rest = CELL.matcher(line.substring(mark.end())).replaceAll("  ");
            String symbol = FURTHER_COLUMNS.split(rest, 2)[0];
            String others = line.substring(0, mark.start()) + rest.substring(symbol.length());
            boolean inKernel = mark.group(1).equals("k");
            PerfRow row = new PerfRow(own, header.cell(cells, "Children"), others, symbol.strip(), inKernel, frames);
            return Double.isNaN(own) ? Optional.empty() : Optional.of(row);
        }
        Matcher old = OLD_ROW.matcher(line);
        if (!old.matches()) {
            return Optional.empty();
        }
        boolean inKernel = old.group(3).matches("|\\[kernel.*|.*vmlinu.*");
        return Optional.of(
                new PerfRow(percent(old.group(1)), Double.NaN, old.group(3), old.group(2), inKernel, frames));
    }

    static double percent(String text) {
        return Double.parseDouble(text.replace(',', '.'));
    }

    /** Takes a line that follows the row. Prose or a prompt ends the call graph. */
    void addLine(String line, Frames frames) {
        Matcher parts = BRANCH.matcher(line);
        if (graphEnded
                || !parts.matches()
                || (parts.group(2) == null && parts.group(3).isEmpty())) {
            return;
        }
        String lead = parts.group(1);
        if (parts.group(2) != null) {
            while (open.getFirst().column >= lead.length()) {
                open.pop();
            }
            Branch branch = new Branch(open.getFirst(), lead.length(), percent(parts.group(2)));
            open.getFirst().printedBeneath += branch.printed;
            branches.add(branch);
            open.push(branch);
        } else if (lead.length() < 3 || (lead.isBlank() && !hasGraph() && !names(parts.group(3), frames))) {
            graphEnded = true;
            return;
        }
        Branch branch = open.getFirst();
        String text = FURTHER_COLUMNS.split(parts.group(3), 2)[0];
        // With -g folded, a line contains a whole stack. A semicolon before :: or ) is part of a Java name.
        for (String frame : text.split(text.contains(";::") ? "\n" : ";(?![:)])", MAX_DEPTH)) {
            graphEnded |= branch.depth + branch.frames.size() >= MAX_DEPTH || open.size() > MAX_DEPTH;
            if (!frame.isBlank() && !graphEnded) {
                branch.frames.add(names(frame, frames) ? symbol : frames.of(frame));
            }
        }
    }

    /** In its graph, an unnamed symbol is an address too, though another. */
    private boolean names(String frame, Frames frames) {
        return frames.of(frame).name().equals(symbol.name())
                || (symbol.name().startsWith("[")
                        && ADDRESS.matcher(frame).matches()
                        && open.getFirst().depth + open.getFirst().frames.size() == 0);
    }

    /** Puts the idle task at the root of a stack, where the row is of that. */
    List<Frame> inItsTask(List<Frame> stack) {
        return idle ? Stream.concat(Stream.of(IDLE_TASK), stack.stream()).toList() : stack;
    }

    boolean hasGraph() {
        return !branches.isEmpty() || !root.frames.isEmpty();
    }

    /** With -g fractal, each percentage is of the branch above it, and so they add up to more than that one's. */
    boolean isSurelyFractal() {
        return root.printedBeneath > 1.05 * root.weight + 1
                || branches.stream().anyMatch(branch -> branch.printedBeneath > 1.05 * branch.printed + 1);
    }

    /** Returns each stack of the graph, with what is left of its weight beyond the longer ones. */
    List<Chain> chains(boolean fractal) {
        List<Chain> chains = new ArrayList<>();
        addChain(root, fractal, chains);
        for (Branch branch : branches) {
            branch.weight =
                    fractal && branch.parent != null ? branch.parent.weight * branch.printed / 100 : branch.printed;
            addChain(branch, fractal, chains);
        }
        return chains;
    }

    private static void addChain(Branch last, boolean fractal, List<Chain> chains) {
        List<Frame> frames = new ArrayList<>();
        for (Branch branch = last; branch != null; branch = branch.parent) {
            frames.addAll(0, branch.frames);
        }
        double own = last.weight - last.printedBeneath * (fractal ? last.weight / 100 : 1);
        if (own > 0 && !frames.isEmpty()) {
            chains.add(new Chain(frames, own));
        }
    }
}
