package clockbench.impact;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Knows the frames of a clock read in HotSpot, libc, the vDSO and the kernel. Only whole names match. */
final class Frames {
    /** The JIT hides System.nanoTime itself, so the native frames beneath it matter most. */
    private static final Set<String> USER = Set.of(
            "java.lang.System.nanoTime",
            "java.lang.System.currentTimeMillis",
            "java.time.Instant.now",
            "java.time.Clock.currentInstant",
            "java.time.Clock$SystemClock.instant",
            "java.time.Clock$SystemClock.millis",
            "jdk.internal.misc.VM.getNanoTimeAdjustment",
            "JVM_NanoTime",
            "JVM_CurrentTimeMillis",
            "JVM_GetNanoTimeAdjustment",
            "os::javaTimeNanos",
            "os::javaTimeMillis",
            "os::javaTimeSystemUTC",
            "os::elapsed_counter",
            "os::elapsedTime",
            "clock_gettime",
            "clock_gettime64",
            "gettimeofday",
            "[vdso]",
            "[linux-vdso.so.1]",
            "vdso_clock_gettime",
            "vdso_gettimeofday",
            "vdso_time",
            "kernel_clock_gettime",
            "kernel_gettimeofday",
            "cvdso_clock_gettime",
            "do_hres",
            "vread_tsc",
            "vread_pvclock",
            "vread_hpet",
            "vread_hvclock");

    private static final Set<String> SYSTEM_CALLS = Set.of(
            "sys_clock_gettime",
            "SyS_clock_gettime",
            "x64_sys_clock_gettime",
            "arm64_sys_clock_gettime",
            "sys_gettimeofday",
            "SyS_gettimeofday",
            "x64_sys_gettimeofday",
            "arm64_sys_gettimeofday");

    /** The kernel reads its clocksource for its own ends too, and that is as slow. */
    private static final Set<String> CLOCKSOURCES = Set.of(
            "read_tsc",
            "read_hpet",
            "acpi_pm_read",
            "acpi_pm_read_slow",
            "xen_clocksource_get_cycles",
            "xen_clocksource_read",
            "kvm_clock_get_cycles",
            "kvm_clock_read",
            "pvclock_clocksource_read",
            "pvclock_clocksource_read_nowd",
            "read_hv_clock_tsc",
            "read_hv_clock_tsc_cs",
            "read_hv_clock_msr",
            "read_hv_clock_msr_cs",
            "arch_counter_read",
            "ktime_get",
            "ktime_get_real",
            "ktime_get_boottime",
            "ktime_get_clocktai",
            "ktime_get_with_offset",
            "ktime_get_raw",
            "ktime_get_raw_ts64",
            "ktime_get_mono_fast_ns",
            "ktime_get_raw_fast_ns",
            "ktime_get_real_fast_ns",
            "ktime_get_update_offsets_now",
            "ktime_get_ts",
            "ktime_get_ts64",
            "ktime_get_real_ts64",
            "getnstimeofday",
            "getnstimeofday64",
            "getrawmonotonic",
            "getrawmonotonic64",
            "do_gettimeofday",
            "posix_ktime_get_ts",
            "posix_get_monotonic_timespec",
            "posix_get_realtime_timespec",
            "posix_clock_realtime_get");

    /** Marks the kernel's frames where the profiler does not. */
    private static final Set<String> KERNEL_ENTRIES = Set.of(
            "entry_SYSCALL_64",
            "entry_SYSCALL_64_after_hwframe",
            "entry_SYSCALL_64_fastpath",
            "do_syscall_64",
            "system_call_fastpath",
            "el0_svc",
            "el0t_64_sync",
            "el0_sync");

    /** The ways into the kernel that the process did not ask for. */
    private static final Set<String> INTERRUPTS = Set.of(
            "asm_common_interrupt",
            "asm_sysvec_apic_timer_interrupt",
            "asm_sysvec_reschedule_ipi",
            "asm_sysvec_call_function_single",
            "asm_sysvec_xen_hvm_callback",
            "asm_exc_page_fault",
            "apic_timer_interrupt",
            "ret_from_intr",
            "xen_hvm_callback_vector",
            "el0t_64_irq",
            "el0_irq");

    /** The scheduler has a clock of its own, which no clocksource switch changes. */
    private static final Set<String> NOT_THE_CLOCKSOURCE =
            Set.of("sched_clock", "sched_clock_cpu", "kvm_sched_clock_read", "xen_sched_clock", "local_clock");

    /** CPU-time clocks are system calls under every clocksource. */
    private static final Set<String> CPU_TIME = Set.of(
            "os::current_thread_cpu_time",
            "os::thread_cpu_time",
            "os::Linux::fast_thread_cpu_time",
            "jmm_GetThreadCpuTimeWithKind",
            "sun.management.ThreadImpl.getThreadTotalCpuTime0",
            "posix_cpu_clock_get",
            "thread_cpu_clock_get",
            "process_cpu_clock_get");

    private static final List<String> JDK_PACKAGES = List.of("java.", "javax.", "jdk.", "sun.");

    /** Pyroscope puts a native frame's library before it: libc.so.6.clock_gettime, or just a dot where it has none. */
    private static final Pattern LIBRARY_PREFIX =
            Pattern.compile("^(?:(?:lib|ld|linux-vdso)[\\w.+-]*?\\.so(?:\\.\\d+)*+|vdso|\\[vdso])?\\.(?=\\D)");

    /** The JVM's generated code and the profilers' placeholders, which appear without native stacks too. */
    private static final Pattern NOT_NATIVE = Pattern.compile(
            "(?i)interpreter|.*(?:stub|arraycopy|adapters|unknown|not_walkable|_java|java_frame|gc_active|truncated).*");

    private static final Pattern C_NAME = Pattern.compile("[\\w:]+");

    /** Where an idle JVM's threads sleep. */
    private static final Set<String> WAITS = Set.of(
            "pthread_cond_wait", "pthread_cond_timedwait", "epoll_wait", "Unsafe_Park", "JVM_MonitorWait", "JVM_Sleep");

    private Frames() {}

    /** Drops what profilers add: a frame-type suffix, a signature, a return type, a symbol version, a library, leading underscores. */
    static String name(String frame) {
        String name = frame.strip();
        int length = name.length();
        if (length > 4 && name.startsWith("_[", length - 4) && name.endsWith("]")) {
            name = name.substring(0, length - 4);
        }
        if (name.startsWith("[[") && name.endsWith("]]")) {
            name = name.substring(1, name.length() - 1);
        }
        name = name.substring(name.indexOf('`') + 1);
        if (name.startsWith(".") || name.startsWith("l") || name.contains("vdso")) {
            name = LIBRARY_PREFIX.matcher(name).replaceFirst("");
        }
        for (String cut : List.of("@", "(", "+0x")) {
            int at = name.indexOf(cut, 1);
            name = at < 0 ? name : name.substring(0, at);
        }
        if (name.indexOf('/') > 0) {
            // perf's map files spell a method Ljava/lang/System:::nanoTime or java/lang/System::nanoTime.
            name = (name.startsWith("L") ? name.substring(1) : name)
                    .replace('/', '.')
                    .replace(":::", ".")
                    .replace("::", ".");
        } else if (!name.startsWith("[") && !name.startsWith("/")) {
            // The JDK's own map spells it long java.lang.System.nanoTime.
            name = name.substring(name.lastIndexOf(' ', name.lastIndexOf('.')) + 1);
        }
        int start = name.startsWith("__GI_") ? "__GI_".length() : 0;
        while (name.startsWith("_", start)) {
            start++;
        }
        return name.substring(start);
    }

    static boolean readsClock(String name) {
        return USER.contains(name) || SYSTEM_CALLS.contains(name) || CLOCKSOURCES.contains(name);
    }

    static boolean waits(String name) {
        return WAITS.contains(name);
    }

    static boolean readsAnotherClock(String name) {
        return NOT_THE_CLOCKSOURCE.contains(name) || CPU_TIME.contains(name);
    }

    /** Tells whether a stack proves that its profiler sees native code. A root may be just a thread's name. */
    static boolean showNativeCode(List<String> frames, List<String> names) {
        return IntStream.range(0, names.size())
                .filter(i -> !isJava(frames.get(i), names.get(i)))
                .anyMatch(i -> readsClock(names.get(i)) || (i > 0 && isNative(names.get(i))));
    }

    private static boolean isNative(String name) {
        if (name.startsWith("[") || name.startsWith("/")) {
            return name.contains(".so");
        }
        // An allocation profile ends each stack in a class, such as byte[].
        return C_NAME.matcher(name).matches() && !NOT_NATIVE.matcher(name).matches();
    }

    /** The stackcollapse scripts mark the vDSO as the kernel's, though it runs in the process. */
    static boolean inKernel(String frame, String name) {
        return (frame.endsWith("_[k]") && !USER.contains(name))
                || SYSTEM_CALLS.contains(name)
                || CLOCKSOURCES.contains(name)
                || KERNEL_ENTRIES.contains(name)
                || isInterrupt(name);
    }

    static boolean isInterrupt(String name) {
        return INTERRUPTS.contains(name);
    }

    static boolean isJava(String frame, String name) {
        return name.indexOf('.') > 0
                && !frame.endsWith("_[k]")
                && !name.startsWith("/")
                && !name.startsWith("[")
                && !name.endsWith(".so")
                && Stream.of(".so.", ".isra.", ".part.", ".constprop.").noneMatch(name::contains);
    }

    static boolean isJdk(String name) {
        return JDK_PACKAGES.stream().anyMatch(name::startsWith);
    }
}
