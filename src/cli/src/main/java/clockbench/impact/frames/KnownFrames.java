package clockbench.impact.frames;

import clockbench.impact.frames.Frame.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The frames of a clock read in the JDK, HotSpot, libc, the vDSO and the kernel. Only whole names match. */
final class KnownFrames {
    /** The kernel spells a system call with one of these before it, by its age and processor. */
    private static final List<String> SYSTEM_CALL_PREFIXES =
            List.of("sys_", "SyS_", "x64_sys_", "arm64_sys_", "se_sys_", "do_sys_");

    /** The kernel answers an old binary's read through a page fault, and this function. */
    static final String VSYSCALL = "emulate_vsyscall";

    /** The library is stripped, so its own functions go by its name. */
    static final String PRELOAD = "[libclockbench-preload.so]";

    /** What a profiler writes where it has no name. */
    private static final Pattern UNNAMED = Pattern.compile("(?i)|\\?++|0x\\p{XDigit}++|\\p{XDigit}{6,}+|\\[kernel.*"
            + "|\\W?(?:unknown|unresolved|not_walkable|truncated|skipped|no_java_frame)(?:[_ ]\\w++)*+\\W?");

    /** The libraries that a read runs through, where only they are named. */
    private static final Pattern LIBRARY_OF_READS =
            Pattern.compile("\\[(?:lib(?:c|jvm|java|pthread|rt)|ld-musl)[.-].*");

    /** Any system call runs through these, and a clock's spends most of its time there. */
    private static final Pattern PASSAGE = Pattern.compile("(?i)sys(?:tem)?_?call|sysret|seccomp|secure_computing|audit"
            + "|^el0|exit_to_user|copy_(?:to_)?user|put_user|rep_movs|timespec|timeval|_thunk|bhb|bpf_prog");

    /** Native code that is named after time or a counter may be a reader that is not known here. A timer is not. */
    private static final Pattern OF_TIME = Pattern.compile("(?i)(?<!run)time(?!r|d|out)|clock|monotonic|tsc(?![a-z])"
            + "|hpet|cnt[vp]ct|(?:hw|arch)_counter|(?:read_|rd)msr");

    /** A name that contains one of these is a read in a spelling, or of a release, that is not known here. */
    private static final List<String> HINTS = List.of(
            "clock_gettime",
            "gettimeofday",
            "vdso",
            "javaTime",
            "JVM_NanoTime",
            "nanotime",
            "System.nanoTime",
            "System.currentTimeMillis",
            "Instant.now",
            "ktime_get",
            "clocksource",
            "pvclock",
            "read_hpet",
            "acpi_pm_read",
            "read_tsc",
            "clockbench-preload");

    /** The system calls of input, output and waiting, in which the kernel reads the clock for its own ends. */
    private static final Pattern CALLS_THE_KERNEL = Pattern.compile("(?:libc_)?(?:p?(?:read|write)(?:v|64)?"
            + "|(?:send|recv|epoll_|accept|pthread_cond_|futex|lll_|io_uring)\\w*+|connect|p?poll|p?select|sched_yield"
            + "|(?:clock_)?nanosleep)");

    private static final Map<String, Role> ROLES = new HashMap<>();
    private static final Map<String, String> CLOCKSOURCES = new HashMap<>();

    static {
        // The JIT hides System.nanoTime itself, so the native frames beneath it matter most.
        role(Role.READ, "java.lang.System.nanoTime JVM_NanoTime os::javaTimeNanos");
        role(Role.READ, """
                java.lang.System.currentTimeMillis JVM_CurrentTimeMillis os::javaTimeMillis
                gettimeofday vdso_gettimeofday kernel_gettimeofday cvdso_gettimeofday""");
        role(Role.READ, "java.time.Instant.now");
        role(Role.READ, """
                java.time.Clock.currentInstant java.time.Clock$SystemClock.instant
                java.time.Clock$SystemClock.millis jdk.internal.misc.VM.getNanoTimeAdjustment
                JVM_GetNanoTimeAdjustment os::javaTimeSystemUTC os::elapsed_counter os::elapsedTime vdso_time""");
        role(Role.READ, """
                clock_gettime clock_gettime64 clock_gettime_2 [vdso] [linux-vdso.so.1] vdso_clock_gettime
                kernel_clock_gettime cvdso_clock_gettime cvdso_clock_gettime_data cvdso_clock_gettime_common
                do_hres vread_pvclock mach_absolute_time [vsyscall]""");
        role(Role.READ, PRELOAD);

        role(Role.SYSTEM_CALL, systemCall("clock_gettime"));
        role(Role.SYSTEM_CALL, VSYSCALL);
        role(Role.SYSTEM_CALL, "posix_ktime_get_ts posix_get_monotonic_timespec");
        role(Role.SYSTEM_CALL, "posix_get_realtime_timespec posix_clock_realtime_get");
        role(Role.SYSTEM_CALL, systemCall("gettimeofday"));

        role(Role.KERNEL_READ, "ktime_get_ts ktime_get_ts64");
        role(Role.KERNEL_READ, "ktime_get_real_ts64 getnstimeofday getnstimeofday64 do_gettimeofday");
        role(Role.KERNEL_READ, """
                ktime_get ktime_get_real ktime_get_boottime ktime_get_clocktai ktime_get_with_offset ktime_get_raw
                ktime_get_raw_ts64 ktime_get_mono_fast_ns ktime_get_raw_fast_ns ktime_get_real_fast_ns
                ktime_get_update_offsets_now getrawmonotonic getrawmonotonic64
                pvclock_clocksource_read pvclock_clocksource_read_nowd""");

        readsFrom("tsc", "read_tsc vread_tsc");
        readsFrom("hpet", "read_hpet vread_hpet");
        readsFrom("acpi_pm", "acpi_pm_read acpi_pm_read_slow acpi_pm_read_verified");
        readsFrom("xen", "xen_clocksource_get_cycles xen_clocksource_read");
        readsFrom("kvm-clock", "kvm_clock_get_cycles kvm_clock_read");
        readsFrom("hyperv_clocksource_tsc_page", "read_hv_clock_tsc read_hv_clock_tsc_cs vread_hvclock");
        readsFrom("hyperv_clocksource_msr", "read_hv_clock_msr_cs");
        readsFrom("arch_sys_counter", "arch_counter_read");
        // The TSC page falls back on this too.
        role(Role.KERNEL_READ, "read_hv_clock_msr");

        role(Role.ENTRY, """
                entry_SYSCALL_64 entry_SYSCALL_64_after_hwframe entry_SYSCALL_64_fastpath do_syscall_64 x64_sys_call
                system_call_fastpath el0_svc el0t_64_sync el0_sync""");
        role(Role.INTERRUPT, """
                asm_common_interrupt asm_sysvec_apic_timer_interrupt asm_sysvec_reschedule_ipi
                asm_sysvec_call_function_single asm_sysvec_xen_hvm_callback asm_exc_page_fault apic_timer_interrupt
                ret_from_intr xen_hvm_callback_vector el0t_64_irq el0_irq""");
        // The scheduler has a clock of its own, and the watchdog reads a clocksource that is not in use.
        role(Role.OTHER_CLOCK, """
                sched_clock native_sched_clock sched_clock_cpu kvm_sched_clock_read xen_sched_clock local_clock
                clocksource_watchdog cs_watchdog_read""");
        // These copy the time of the last tick, and read no clocksource.
        role(Role.OTHER_CLOCK, """
                ktime_get_seconds ktime_get_real_seconds ktime_get_coarse_ts64 ktime_get_coarse_real_ts64
                ktime_get_coarse_real_ts64_mg ktime_get_coarse_with_offset""");
        role(Role.CPU_TIME, """
                sun.management.ThreadImpl.getCurrentThreadCpuTime sun.management.ThreadImpl.getCurrentThreadUserTime
                sun.management.ThreadImpl.getThreadCpuTime sun.management.ThreadImpl.getThreadUserTime
                sun.management.ThreadImpl.getThreadTotalCpuTime0 sun.management.ThreadImpl.getThreadTotalCpuTime1
                sun.management.ThreadImpl.getThreadUserCpuTime0 sun.management.ThreadImpl.getThreadUserCpuTime1
                sun.management.OperatingSystemImpl.getProcessCpuTime sun.management.OperatingSystemImpl.getProcessCpuTime0
                com.sun.management.internal.OperatingSystemImpl.getProcessCpuTime
                com.sun.management.internal.OperatingSystemImpl.getProcessCpuTime0
                jmm_GetThreadCpuTimeWithKind jmm_GetThreadCpuTimesWithKind os::current_thread_cpu_time
                os::thread_cpu_time os::Linux::fast_thread_cpu_time slow_thread_cpu_time os::elapsedVTime
                times getrusage posix_cpu_clock_get thread_cpu_clock_get process_cpu_clock_get task_sched_runtime""");
        role(Role.CPU_TIME, systemCall("times"));
        role(Role.WAIT, """
                pthread_cond_wait pthread_cond_timedwait futex_abstimed_wait_common epoll_wait Unsafe_Park
                JVM_MonitorWait JVM_Sleep epoll_pwait nanosleep clock_nanosleep sem_wait finish_task_switch
                jdk.internal.misc.Unsafe.park sun.misc.Unsafe.park java.lang.Object.wait java.lang.Thread.sleep
                sun.nio.ch.EPoll.wait sun.nio.ch.EPollArrayWrapper.epollWait sun.nio.ch.Net.accept sun.nio.ch.Net.poll
                java.net.SocketInputStream.socketRead0 java.net.PlainSocketImpl.socketAccept""");
        role(Role.IDLE, """
                swapper do_idle cpu_idle cpu_startup_entry cpuidle_enter cpuidle_enter_state default_idle cpu_do_idle
                native_safe_halt pv_native_safe_halt acpi_safe_halt xen_safe_halt intel_idle poll_idle mwait_idle
                mwait_idle_with_hints acpi_idle_do_entry arch_cpu_idle default_idle_call""");
        role(Role.ALLOCATION, "malloc_hook calloc_hook realloc_hook posix_memalign_hook aligned_alloc_hook");
    }

    private KnownFrames() {}

    private static String systemCall(String name) {
        return String.join(name + " ", SYSTEM_CALL_PREFIXES) + name;
    }

    private static Stream<String> words(String names) {
        return Stream.of(names.split("\\s+"));
    }

    private static void role(Role role, String names) {
        words(names).forEach(name -> ROLES.put(name, role));
    }

    private static void readsFrom(String clocksource, String names) {
        words(names).forEach(name -> {
            ROLES.put(name, name.startsWith("vread_") ? Role.READ : Role.KERNEL_READ);
            CLOCKSOURCES.put(name, clocksource);
        });
    }

    /** Returns the role of a whole name that is known. */
    static Role role(String name) {
        return ROLES.getOrDefault(
                name.startsWith("swapper") ? name.replaceFirst("[-/][-/\\d]++$", "") : name, Role.NONE);
    }

    /** Returns what any other frame may be. {@code text} is the frame as it was written. */
    static Role doubt(String name, String text, boolean isJava) {
        if (HINTS.stream().anyMatch(text::contains)) {
            return Role.SUSPECT;
        }
        if (text.contains("[unknown") || (!isJava && UNNAMED.matcher(name).matches())) {
            return Role.UNNAMED;
        }
        if (isJava) {
            return Role.NONE;
        }
        boolean mayServeARead = LIBRARY_OF_READS.matcher(name).matches()
                || PASSAGE.matcher(name).find()
                || OF_TIME.matcher(name).find();
        return mayServeARead ? Role.PASSAGE : Role.NONE;
    }

    static boolean callsTheKernel(Frame frame) {
        return frame.role() == Role.PASSAGE
                || CALLS_THE_KERNEL.matcher(frame.name()).matches();
    }

    static Optional<String> clocksource(Frame frame) {
        return Optional.ofNullable(CLOCKSOURCES.get(frame.name()));
    }
}
