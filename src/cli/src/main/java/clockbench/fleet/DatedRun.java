package clockbench.fleet;

import clockbench.host.Fact;
import clockbench.jvm.Redaction;
import clockbench.result.Run;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A run with the time at which it began.
 *
 * @param time null where neither its {@code started} nor its id gives one beyond doubt
 */
public record DatedRun(Run run, @Nullable Instant time) {
    /** Oldest first. Those of unknown time come last, since nothing shows that they were replaced. */
    static final Comparator<DatedRun> BY_TIME =
            Comparator.comparing(DatedRun::time, Comparator.nullsLast(Comparator.naturalOrder()));

    /** Far longer than a run takes by default, for one that does not say how long it took. */
    private static final Duration UNRECORDED_LENGTH = Duration.ofHours(1);

    private static final Pattern SECONDS = Pattern.compile("\\d{1,9}");
    private static final Pattern IN_AN_ID = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)T(\\d\\d)(\\d\\d)(\\d\\d)Z.*");
    private static final DateTimeFormatter YEAR_FIRST = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("uuuu-M-d[['T'][ ]H:mm[:ss]")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("][XXX]")
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.MINUTE_OF_HOUR, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT);

    /** A spreadsheet may respell a date as 01/02/2026, which could be either of two days. It leaves an id alone. */
    public static DatedRun of(Run run) {
        return new DatedRun(
                run,
                parse(run.started().replace('/', '-'))
                        .or(() -> parse(IN_AN_ID.matcher(run.id()).replaceFirst("$1-$2-$3T$4:$5:$6Z")))
                        .orElse(null));
    }

    private static Optional<Instant> parse(String text) {
        try {
            return Optional.of(OffsetDateTime.parse(text, YEAR_FIRST).toInstant());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    String id() {
        return run.id();
    }

    /** Returns the day in UTC, or else what the file said. */
    public String day() {
        return time == null
                ? run.started().isEmpty() ? "an unknown day" : run.started()
                : time.atOffset(ZoneOffset.UTC).toLocalDate().toString();
    }

    /** Tells whether this run had ended, beyond doubt, when the other began. */
    boolean endedBefore(DatedRun other) {
        String seconds = run.host().get(Fact.DURATION_SECONDS);
        Duration length =
                SECONDS.matcher(seconds).matches() ? Duration.ofSeconds(Long.parseLong(seconds)) : UNRECORDED_LENGTH;
        return time != null && startedBefore(other) && !time.plus(length).isAfter(other.time);
    }

    boolean startedBefore(DatedRun other) {
        return time != null && other.time != null && time.isBefore(other.time);
    }

    /** Returns the measurements whose runs no other one's is known to have followed. */
    static <T> List<T> notReplaced(List<T> measurements, Function<T, DatedRun> runOf) {
        Optional<DatedRun> last =
                measurements.stream().map(runOf).filter(run -> run.time != null).max(BY_TIME);
        return measurements.stream()
                .filter(one -> last.filter(runOf.apply(one)::endedBefore).isEmpty()
                        || runOf.apply(one).hasLostItsOptions())
                .toList();
    }

    /** Releases that recorded no version told JVMs apart by values that are now hidden, so no run is known to be its like. */
    private boolean hasLostItsOptions() {
        return run.host().get(Fact.TOOL_VERSION).isEmpty()
                && run.host().get(Fact.JVM_ARGS).contains(Redaction.HIDDEN);
    }
}
