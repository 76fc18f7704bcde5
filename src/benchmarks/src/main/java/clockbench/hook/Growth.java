package clockbench.hook;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells how far a fork is from a steady state: whether it still takes memory, or compiles, from one moment on. */
final class Growth {
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");

    private final long heapBytes = Runtime.getRuntime().totalMemory();
    private final long compileMillis = compileMillis();
    private final long residentBytes = residentBytes();

    Conditions sinceThen() {
        return new Conditions(
                Runtime.getRuntime().totalMemory() > heapBytes,
                residentBytes() - residentBytes,
                compileMillis() - compileMillis);
    }

    private static long compileMillis() {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        return compiler == null ? 0 : compiler.getTotalCompilationTime();
    }

    /** Only Linux tells. */
    private static long residentBytes() {
        try {
            Matcher resident =
                    RESIDENT.matcher(new String(Files.readAllBytes(Paths.get("/proc/self/status")), US_ASCII));
            return resident.find() ? Long.parseLong(resident.group(1)) << 10 : 0;
        } catch (IOException e) {
            return 0;
        }
    }
}
