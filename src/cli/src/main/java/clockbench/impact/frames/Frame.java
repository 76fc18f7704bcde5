package clockbench.impact.frames;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * One frame of a stack, with all that its name tells.
 *
 * @param isNative whether it proves that the profiler sees native code
 */
public record Frame(String name, Role role, boolean inKernel, boolean isJava, boolean isNative) {
    public static final String KERNEL_MARK = "_[k]";

    /** Bounds the time and memory that one name takes. */
    private static final int MAX_CHARS = 500;

    private static final Set<String> JDK_ROOTS = Set.of("java", "javax", "jdk", "sun");

    /** The JVM's generated code and the profilers' placeholders, which appear without native stacks too. */
    private static final Pattern NOT_NATIVE = Pattern.compile(
            "(?i)^interpreter$|stub|arraycopy|adapters|unknown|not_walkable|_java|java_frame|gc_active|truncated");

    private static final Pattern C_NAME = Pattern.compile("[\\w:]+");
    private static final Pattern CLEARLY_NATIVE =
            Pattern.compile("::|\\.so|^(?:(?:JVM|Java|jni|libc)_|mem(?:cpy|set|move|cmp)|str(?:len|cmp)|malloc)");
    private static final Pattern WAITS = Pattern.compile(
            "(?i)wait|poll(?!ing)|select|kevent|park|sleep|accept|recv|receive|^(?:socket)?read(?:0|Bytes)");

    public enum Role {
        /** Part of a clock read, in the process. */
        READ,
        /** The kernel's side of a process's clock read. */
        SYSTEM_CALL,
        /** The kernel's reading of its clocksource, for a process or for its own ends. */
        KERNEL_READ,
        /** The way into the kernel of every system call. */
        ENTRY,
        /** A way into the kernel that the process did not ask for. */
        INTERRUPT,
        /** A reader in the kernel that no switch of clocksource changes. */
        OTHER_CLOCK,
        /** A clock of CPU time, which is a system call under every clocksource. */
        CPU_TIME,
        /** Where a thread sleeps. */
        WAIT,
        /** Where a processor sleeps. */
        IDLE,
        /** Where a profiler of native memory takes its samples. */
        ALLOCATION,
        /** The profiler had no name for it. */
        UNNAMED,
        /** Code that a read shares with other work: only the frames around it tell which it serves. */
        PASSAGE,
        /** Not a read that is known, but named like one. */
        SUSPECT,
        NONE;

        public boolean readsClock() {
            return this == READ || this == SYSTEM_CALL || this == KERNEL_READ;
        }

        private boolean isKernels() {
            return this == SYSTEM_CALL || this == KERNEL_READ || this == ENTRY || this == INTERRUPT;
        }
    }

    public static Frame of(String written) {
        String text = written.substring(0, Math.min(written.length(), MAX_CHARS));
        String name = FrameName.of(text);
        boolean marked = FrameName.isMarkedAsKernels(text);
        boolean isFile = name.startsWith("[");
        boolean isJava = name.indexOf('.') > 0 && !marked && !isFile;
        Role known = KnownFrames.role(name);
        Role role = known == Role.NONE ? KnownFrames.doubt(name, text, isJava) : known;
        // An allocation profile ends each stack in a class, such as byte[].
        boolean isNative = !isJava
                && role != Role.UNNAMED
                && (isFile
                        ? name.contains(".so") || role.readsClock()
                        : C_NAME.matcher(name).matches()
                                && !NOT_NATIVE.matcher(name).find());
        // The stackcollapse scripts mark the vDSO as the kernel's, though it runs in the process.
        return new Frame(name, role, (marked && role != Role.READ) || role.isKernels(), isJava, isNative);
    }

    /** Tells whether it can only be native. Any other bare name may be a thread's, or that of code which the JVM generated. */
    public boolean isClearlyNative() {
        return isNative
                && (inKernel
                        || role != Role.NONE
                        || callsTheKernel()
                        || CLEARLY_NATIVE.matcher(name).find());
    }

    /** Tells whether a thread whose stack ends here may be asleep. */
    public boolean mayWait() {
        boolean mayBeNative = !isApplications() && !name.startsWith("java.util.");
        return !inKernel
                && mayBeNative
                && WAITS.matcher(name.substring(name.lastIndexOf('.') + 1)).find();
    }

    /** Tells whether a stack that ends here, in a profile without the kernel, may hide the kernel's own reads. */
    public boolean callsTheKernel() {
        return !isJava && KnownFrames.callsTheKernel(this);
    }

    boolean isApplications() {
        return isJava && !JDK_ROOTS.contains(name.substring(0, name.indexOf('.'))) && !name.startsWith("com.sun.");
    }

    /** Calls go from Java to a native clock to the kernel, and never back. Other frames have no place, and give 0. */
    public int layer() {
        return inKernel ? 3 : isJava ? 1 : role == Role.READ ? 2 : 0;
    }
}
