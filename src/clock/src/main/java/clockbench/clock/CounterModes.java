package clockbench.clock;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the data page's {@code clock_mode} means. counter.c makes the same test, under the sequence lock. */
final class CounterModes {
    private static final Pattern RELEASE_5 = Pattern.compile("5\\.(\\d+)(?:\\.(\\d{1,9}))?.*");

    private CounterModes() {}

    /**
     * Modes from 1 to this one mean that the kernel keeps time by the CPU's counter. On arm64, 2 only bars 32-bit tasks
     * from it, for an erratum of the Neoverse N1 in Graviton2 and Ampere Altra. On x86-64, 2 is a paravirtual clock.
     */
    static int last(String arch) {
        return isArm64(arch) ? 2 : 1;
    }

    /** On arm64, Linux 5.3 to 5.6 wrote 1 for "make a system call". The 5.4 series changed that in 5.4.53. */
    static boolean isInverted(String arch, String kernelRelease) {
        Matcher release = RELEASE_5.matcher(kernelRelease);
        if (!isArm64(arch) || !release.matches()) {
            return false;
        }
        int minor = Integer.parseInt(release.group(1));
        int patch = release.group(2) == null ? 0 : Integer.parseInt(release.group(2));
        return minor >= 3 && minor <= 6 && !(minor == 4 && patch >= 53);
    }

    private static boolean isArm64(String arch) {
        return arch.equals("aarch64");
    }
}
