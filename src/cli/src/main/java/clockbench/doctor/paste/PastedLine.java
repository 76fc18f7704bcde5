package clockbench.doctor.paste;

import java.util.regex.Pattern;

/**
 * One line of pasted text, without what mail, Markdown or an issue tracker put around it.
 *
 * @param number counted from 1
 */
record PastedLine(int number, Role role, String text) {
    enum Role {
        /** What somebody typed. Its words are no evidence: they may be a pattern to search for. */
        COMMAND,
        /** A line of the kernel's log. */
        LOG,
        /** A command's output, or prose. */
        OTHER
    }

    /** The longest that matters is a list of CPU flags, at about half of this. */
    private static final int MAX_LENGTH = 5_000;

    private static final Pattern WRAPPING = Pattern.compile("^(?:[\\s>|\"]|[-*+] ){1,40}|^```\\w*$|`|\\*\\*"
            + "|</?(?:pre|code|br|p) ?/?>|\\{(?:code|noformat)(?::\\w+)?}|[\\u200b\\u200e\\x00]");

    /** The stamps of dmesg in its several formats, of the journal and of syslog. */
    private static final Pattern STAMP = Pattern.compile("\\[ *\\+? *\\d+\\.\\d{1,9}(?: <[ \\d.]+>)?]"
            + "|\\[[^\\[\\]]{0,30}\\d:\\d\\d[^\\[\\]]{0,30}] |\\bkernel(?:\\[0])?: |^\\d{4}-\\d\\d-\\d\\dT[\\d:]+,\\S+ "
            + "|^<\\d>|^kern *:\\w+ *:");

    /** With no stamp, a log line is told from prose that quotes one by how it begins. */
    private static final Pattern KERNELS_WORDS = Pattern.compile("(?i)(?:tsc|arch_timer|DMI): |clocksource: +\\S+ +\\S"
            + "|clocksource \\S+ unstable \\(|marking (?:tsc|clocksource) |switch(?:ed|ing) to clocksource \\S+$"
            + "|'[\\w-]+' (?:wd|cs)_n|timekeeping watchdog|measured \\d+ cycles tsc warp");

    /** The programs with which people look at a machine. */
    private static final String PROGRAM =
            "(?:sudo|cat|e?grep|echo|dmesg|journalctl|uname|lscpu|head|tail|ssh|kubectl|docker)(?: |$)";

    /** A prompt, or a program's name. */
    private static final Pattern TYPED =
            Pattern.compile("(?:\\S{1,80} ){0,3}?\\S{0,120}?(?:[$#\u276f\u00bb]|(?<!\\d)%(?! time| of total)) +\\S"
                    + "|[\u279c\u03bb] |\\S{1,80}@.{1,120}> |PS .{1,120}> |" + PROGRAM
                    + "|\\S{0,80}pg_test_timing(?: -|$)");

    /** "hpet # the slow one" looks like root's prompt, but is one only if a program follows, as on a host named xen. */
    private static final Pattern REMARK_AFTER_A_NAME =
            Pattern.compile("(?i)(?<=^|[\\s:])(" + PastedNames.NAME + ")\\s+#(?! *" + PROGRAM + ")");

    static PastedLine of(int number, String raw) {
        String text = WRAPPING.matcher(raw.substring(0, Math.min(raw.length(), MAX_LENGTH)))
                .replaceAll("")
                .replace("\\_", "_")
                .strip();
        if (TYPED.matcher(REMARK_AFTER_A_NAME.matcher(text).replaceFirst("$1 //"))
                .lookingAt()) {
            return new PastedLine(number, Role.COMMAND, text);
        }
        boolean logged =
                STAMP.matcher(text).find() || KERNELS_WORDS.matcher(text).lookingAt();
        return new PastedLine(number, logged ? Role.LOG : Role.OTHER, text);
    }
}
