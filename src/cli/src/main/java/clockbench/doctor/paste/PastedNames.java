package clockbench.doctor.paste;

import clockbench.error.BadInputException;
import clockbench.host.Clocksources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds in pasted text the clocksource in use and those on offer. A line of several names can only be those on offer. One
 * name alone is the one in use, unless the command above it says otherwise.
 */
final class PastedNames {
    static final Pattern NAME = Pattern.compile("tsc(-early)?|hpet|acpi_pm|kvm-clock|xen|pit|tod|timebase"
            + "|(refined-)?jiffies|hyperv_\\w+|arch_\\w+_counter|(?!current|available)\\w+_clocksource");

    /** As grep, a label or a sentence gives them: the file's name, and its content on the same line. */
    private static final Pattern LABELLED =
            Pattern.compile("(?:(current|available)[_ ]clock ?sources?|^clock ?source(?=:))[\\s:=|\"'>-]+"
                    + "(?:(?:is|are|gives|returns|shows|says|prints|outputs):? )?(.*)");

    /** Prometheus's node exporter. */
    private static final Pattern METRIC =
            Pattern.compile("node_time_clocksource_(current|available)_info\\{.{0,200}?clocksource=\"([\\w-]+)\"");

    private static final Pattern WRITE = Pattern.compile("(?:[^=]>|\\btee) *\\S{0,80}current_clocksource");
    private static final Pattern GLOB = Pattern.compile("(?:clocksource0?/|cat |\\. )\\*(?!/)|\\*_?clocksource");
    private static final Pattern REMARK = Pattern.compile("\\s(?:#|<|//|\\(|\u2190).*");

    /** Under a command that prints names, any other sign starts a remark too. Elsewhere "tsc - fast" may be prose. */
    private static final Pattern REMARK_UNDER_A_COMMAND = Pattern.compile("\\s[^\\w\\s,;.\"'|].*");

    private static final Pattern SEPARATOR = Pattern.compile("[\\s,;.\"'|]+");

    /** What the nearest command or heading above would print. */
    private enum Expected {
        ANYTHING,
        CURRENT,
        OFFERED,
        BOTH,
        /** Such as tee's echo of a name that the kernel may have refused, or the hypervisor's name. */
        SOMETHING_ELSE
    }

    /** Names, and the line that gave them. */
    private record Reading(List<String> names, int line) {}

    private final String origin;
    private final PastedReads reads;
    private Expected expected = Expected.ANYTHING;
    private @Nullable Reading current;
    private @Nullable Reading offered;
    private boolean written;
    private int askedOnLine;

    /** Those on offer that came one to a line. */
    private final List<String> listed = new ArrayList<>();

    /** The reads are told of any change of clocksource, which puts them out of date. */
    PastedNames(String origin, PastedReads reads) {
        this.origin = origin;
        this.reads = reads;
    }

    void read(PastedLine line) {
        String text = line.text().toLowerCase(Locale.ROOT);
        boolean typed = line.role() == PastedLine.Role.COMMAND;
        if (WRITE.matcher(text).find()) {
            written = true;
            reads.expectChange();
            // The same line may go on to read the file back, and then prints the name in use last.
            expected = text.matches(".*[;&] *(sudo )?cat .*current_clocksource.*")
                    ? Expected.ANYTHING
                    : Expected.SOMETHING_ELSE;
            return;
        }
        if (!typed && expected != Expected.ANYTHING && NAME.matcher(text).lookingAt()) {
            text = REMARK_UNDER_A_COMMAND.matcher(text).replaceFirst("");
        }
        Matcher metric = METRIC.matcher(text);
        Matcher label = LABELLED.matcher(text);
        if (metric.find()) {
            take(metric.group(1).equals("available"), List.of(metric.group(2)), line);
        } else if (label.find() && !names(label.group(2)).isEmpty()) {
            take("available".equals(label.group(1)), names(label.group(2)), line);
        } else if (!typed && (!names(text).isEmpty() || isOfferWithAStranger(text))) {
            bare(words(text), line);
        } else if (typed || text.contains("clocksource")) {
            Expected next = expectedAfter(text, typed);
            boolean bothAsked = next == Expected.OFFERED && expected == Expected.CURRENT && typed;
            expected = bothAsked ? Expected.BOTH : next;
            askedOnLine = line.number();
        }
    }

    private static Expected expectedAfter(String text, boolean typed) {
        boolean inUse = text.contains("current");
        boolean onOffer = text.contains("avail");
        if (GLOB.matcher(text).find() || (inUse && onOffer)) {
            return Expected.BOTH;
        }
        if (inUse || onOffer) {
            return inUse ? Expected.CURRENT : Expected.OFFERED;
        }
        return typed && !text.replace(" ", "").contains("clocksource") ? Expected.SOMETHING_ELSE : Expected.ANYTHING;
    }

    /** A kernel module can add a clocksource of any name. Only the command above tells such a list from prose. */
    private boolean isOfferWithAStranger(String text) {
        List<String> words = words(text);
        return (expected == Expected.OFFERED || expected == Expected.BOTH)
                && words.size() > 2
                && text.matches("[\\w -]+")
                && NAME.matcher(words.get(0)).matches()
                && words.stream().filter(NAME.asMatchPredicate().negate()).count() == 1;
    }

    private void bare(List<String> names, PastedLine line) {
        // Where both files were printed, a second lone name is the only one on offer.
        boolean again = expected == Expected.BOTH && current != null && current.line() > askedOnLine;
        if (names.size() > 1 || expected == Expected.OFFERED || again) {
            take(true, names, line);
        } else if (expected != Expected.SOMETHING_ELSE) {
            take(false, names, line);
        }
        if (names.size() > 1 || expected == Expected.CURRENT) {
            expected = Expected.ANYTHING;
        }
    }

    private void take(boolean onOffer, List<String> names, PastedLine line) {
        Reading reading = new Reading(names, line.number());
        if (names.size() > 1) {
            offered = agreed(offered, reading, "offers");
        } else if (onOffer) {
            listed.addAll(names);
        } else {
            if (current != null && !current.names().equals(names)) {
                reads.forgetIfOutdated();
            }
            // A write explains a change: the last reading after it stands.
            current = written ? reading : agreed(current, reading, "is on");
        }
    }

    private Reading agreed(@Nullable Reading earlier, Reading later, String verb) {
        if (earlier != null && !earlier.names().equals(later.names())) {
            throw twoMachines("on line " + earlier.line() + " it " + verb + " " + String.join(" ", earlier.names())
                    + ", and on line " + later.line() + " it " + verb + " " + String.join(" ", later.names()));
        }
        return later;
    }

    BadInputException twoMachines(String sign) {
        return new BadInputException(
                origin + " seems to show more than one machine or boot: " + sign + "; keep the lines of one");
    }

    /** Returns the names that make up a text, or none if it contains any other word. */
    private static List<String> names(String text) {
        List<String> words = words(text);
        return words.stream().allMatch(NAME.asMatchPredicate()) ? words : List.of();
    }

    private static List<String> words(String text) {
        return SEPARATOR
                .splitAsStream(REMARK.matcher(text).replaceFirst(""))
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
    }

    List<String> offered() {
        // One to a line, they may have been sorted, and a fast one that comes late would look demoted.
        return offered == null
                ? listed.stream()
                        .distinct()
                        .sorted(Comparator.comparing((String name) -> !name.equals("tsc"))
                                .thenComparing(Clocksources::isLastResort))
                        .toList()
                : offered.names();
    }

    Optional<String> current() {
        if (current == null) {
            return offered().stream().filter(only -> offered().size() == 1).findFirst();
        }
        String name = current.names().get(0);
        if (!offered().isEmpty() && !offered().contains(name)) {
            throw twoMachines("on line " + current.line() + " it is on " + name + ", but it offers only "
                    + String.join(" ", offered()));
        }
        return Optional.of(name);
    }
}
