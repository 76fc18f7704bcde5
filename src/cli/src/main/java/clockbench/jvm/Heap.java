package clockbench.jvm;

import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a JVM's options say of its heap. */
public final class Heap {
    static final String OPTION = "-Xm[sxn].*|-XX:(Max|Min|Initial|SoftMax)?(Heap(Size)?=|RAM|NewSize).*";

    /** Our own heap limit is the JVM's default, a quarter of what the machine or container has. */
    public static final long QUARTER_OF_MEMORY = Runtime.getRuntime().maxMemory();

    private static final Pattern SIZE = Pattern.compile("-Xm[sxn](\\d{1,12})([kKmMgG]?)");
    private static final Pattern AT_START =
            Pattern.compile("-Xm[sn].*|-XX:((Min|Initial)Heap|InitialRAM|NewSize|\\+AggressiveHeap).*");

    private Heap() {}

    public static long limit(List<String> options) {
        return options.stream()
                .filter(option -> option.startsWith("-Xmx"))
                .flatMapToLong(option -> bytes(option).stream())
                .reduce((first, last) -> last)
                .orElse(QUARTER_OF_MEMORY);
    }

    /**
     * Tells whether a fork may touch all of its heap at its start. A size that was inherited may be that of a service,
     * which is using that memory now.
     */
    static boolean isSafeToTouch(JvmOptions options, List<String> ofTheBenchmark) {
        return options.inherited().stream().noneMatch(AT_START.asMatchPredicate())
                && List.of(options.typed(), ofTheBenchmark).stream()
                        .flatMap(List::stream)
                        .filter(AT_START.asMatchPredicate())
                        .allMatch(option -> bytes(option).orElse(Long.MAX_VALUE) <= QUARTER_OF_MEMORY);
    }

    private static OptionalLong bytes(String option) {
        Matcher size = SIZE.matcher(option);
        return size.matches()
                ? OptionalLong.of(Long.parseLong(size.group(1))
                        << (10 * " kmg".indexOf(size.group(2).toLowerCase(Locale.ROOT))))
                : OptionalLong.empty();
    }
}
