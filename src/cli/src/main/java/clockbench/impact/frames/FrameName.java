package clockbench.impact.frames;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Brings every profiler's spelling of a frame to one, before anything matches it. */
final class FrameName {
    /** What tools write after a name, in any order: a frame's type, a line, an offset, or a note such as [inlined]. */
    private static final Pattern TRAILER =
            Pattern.compile("(?:_\\[\\w]|:-?\\d{1,9}+|\\s?\\+\\s?(?:0x\\p{XDigit}++|\\d++)|[ ?]\\[[\\w.]++])$");

    private static final int TRAILER_WITHIN = 40;
    private static final Pattern LEADING_TYPE = Pattern.compile("^\\[[.\\w]] ");

    private static final String LIBRARY = "[\\w.+-]+?\\.so(?:\\.\\d++)*+";

    /** A frame of which only the library is known: its name or path, perhaps in brackets. */
    private static final Pattern LIBRARY_ALONE =
            Pattern.compile("\\[?(?:/(?:[^/]*+/)*+)?(" + LIBRARY + "|perf-\\d++\\.map)(?: \\(deleted\\))?]?");

    /** As in libc.so.6.clock_gettime or libjvm.so:os::javaTimeNanos. Pyroscope leaves just a dot where it has no library. */
    private static final Pattern LIBRARY_PREFIX = Pattern.compile("^(?:(?:/(?:[^/]*+/)*+)?(?=lib|ld|linux-vdso)"
            + LIBRARY + "|vdso|\\[(?:vdso|kernel[\\w.]*+)]|(?=\\.))(?:[. ]|::?+)(?=[^\\d(])");

    /** A C compiler's copies of a function, such as do_hres.constprop.0. */
    private static final Pattern COPY_SUFFIX =
            Pattern.compile("^([\\w:]++)(?:\\.(?:(?:isra|part|constprop|lto_priv|llvm)\\.\\d++|cold(?:\\.\\d++)?))++$");

    private FrameName() {}

    /** Returns a method as a.b.C.m, a native function by its bare name, and a library alone as [libc.so.6]. */
    static String of(String frame) {
        String name = withoutTrailers(LEADING_TYPE.matcher(frame.strip()).replaceFirst(""));
        if (name.startsWith("[[") && name.endsWith("]]")) {
            name = name.substring(1, name.length() - 1);
        }
        if (name.contains(".so") || name.contains(".map")) {
            Matcher alone = LIBRARY_ALONE.matcher(name);
            if (alone.matches()) {
                return "[" + alone.group(1) + "]";
            }
        }
        name = name.substring(Math.max(name.indexOf('`'), name.indexOf('!')) + 1);
        name = LIBRARY_PREFIX.matcher(name).replaceFirst("");
        for (String cut : List.of("@", "(", "+0x")) {
            int at = name.indexOf(cut, 1);
            name = at < 0 ? name : name.substring(0, at).stripTrailing();
        }
        name = name.startsWith("/") ? "[" + name + "]" : plain(name);
        int start = name.startsWith("__GI_") ? "__GI_".length() : 0;
        while (name.startsWith("_", start)) {
            start++;
        }
        return name.substring(start);
    }

    static boolean isMarkedAsKernels(String frame) {
        return frame.contains(Frame.KERNEL_MARK) || frame.contains("[kernel") || frame.startsWith("[k] ");
    }

    private static String withoutTrailers(String frame) {
        Matcher trailer = TRAILER.matcher(frame);
        int end = frame.length();
        while (end > 1 && trailer.region(Math.max(1, end - TRAILER_WITHIN), end).find()) {
            end = trailer.start();
        }
        return frame.substring(0, end).strip();
    }

    private static String plain(String name) {
        if (name.startsWith("[") || name.startsWith("swapper")) {
            return name;
        }
        if (name.contains("/")) {
            // perf's map files spell a method Ljava/lang/System;::nanoTime, and stackcollapse makes the ; a colon.
            return (name.startsWith("L") ? name.substring(1) : name)
                    .replace('/', '.')
                    .replace(";::", ".")
                    .replace(":::", ".")
                    .replace("::", ".");
        }
        // The JDK's own map spells it long java.lang.System.nanoTime.
        String bare = name.substring(name.lastIndexOf(' ', name.lastIndexOf('.')) + 1);
        return bare.indexOf('.') < 0 ? bare : COPY_SUFFIX.matcher(bare).replaceFirst("$1");
    }
}
