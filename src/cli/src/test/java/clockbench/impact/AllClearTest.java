package clockbench.impact;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.error.BadInputException;
import clockbench.impact.frames.Frame;
import clockbench.impact.share.ClockShare;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An all-clear needs evidence. The seeded properties run longer with the property fuzz.rounds. */
class AllClearTest extends Profiles {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 200);
    private static final String ENTRY = "entry_SYSCALL_64_after_hwframe_[k];do_syscall_64_[k]";

    private static final List<String> READS = List.of(
            "os::javaTimeNanos;clock_gettime;[vdso]",
            "os::javaTimeMillis;gettimeofday",
            "os::javaTimeNanos;clock_gettime;__vdso_clock_gettime;" + ENTRY,
            "os::javaTimeNanos;[vdso];" + ENTRY + ";__x64_sys_clock_gettime_[k];put_timespec64_[k];_copy_to_user_[k]",
            "os::javaTimeNanos;[vdso];" + ENTRY + ";__x64_sys_clock_gettime_[k];ktime_get_ts64_[k];read_hpet_[k]",
            "write;" + ENTRY + ";tcp_sendmsg_[k];ktime_get_[k];acpi_pm_read_[k]",
            "[unknown]");

    private static final List<String> OTHER_WORK =
            List.of("shop/Cart.price", "shop/Cart.copy;memcpy", "shop/Cart.grow;asm_exc_page_fault_[k];clear_page_[k]");

    private static final List<String> KNOWN_SPELLINGS = List.of(
            "%s",
            "%s:57",
            "%s:0_[j]",
            "%s_[i]:12",
            "%s+0x1f",
            "%s + 36",
            "%s (inlined)",
            "%s [inlined]",
            "%s()",
            "%s(Cart.java:57)",
            "%s@plt",
            "libc.so.6`%s",
            "libjvm.so!%s",
            "libc-2.31.so.%s",
            "/usr/lib/libc.so.6:%s+0x4",
            "[.] %s",
            " %s ",
            "%s (/usr/lib/libc.so.6)");

    private static final List<String> OTHER_SPELLINGS = List.of("<%s>", "native#%s", "%s|7", "%s at time.c", "%s_v2");
    private static final List<String> NO_NAMES =
            List.of("[unknown]", "0x00007f3a1c2d", "??", "unknown", "", "7f3a1c2d4e10");

    private record Stack(List<String> frames, int samples) {
        Stack with(UnaryOperator<List<String>> change) {
            return new Stack(change.apply(frames), samples);
        }
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Reads take from none to a tenth of the samples, so that every verdict comes up. */
    private static List<Stack> randomProfile(Random random) {
        List<Stack> stacks = new ArrayList<>();
        OTHER_WORK.forEach(work ->
                stacks.add(new Stack(List.of(("shop/App.main;" + work).split(";")), 500 + random.nextInt(1000))));
        for (int i = random.nextInt(3); i > 0; i--) {
            String stack = "shop/App.main;shop/Cart.stamp;" + any(READS, random);
            stacks.add(new Stack(List.of(stack.split(";")), 1 + random.nextInt(150)));
        }
        return stacks;
    }

    private static ProfileVerdict verdictOf(Stream<Stack> stacks) {
        ClockShare share = new ClockShare();
        stacks.forEach(stack -> share.add(stack.frames().stream().map(Frame::of).toList(), stack.samples()));
        return new ProfileVerdict(share.summary(), List.of());
    }

    private static UnaryOperator<List<String>> eachFrame(UnaryOperator<String> change) {
        return frames -> frames.stream().map(change).toList();
    }

    private static UnaryOperator<List<String>> randomHiding(Random random) {
        double part = random.nextDouble();
        String noName = any(NO_NAMES, random);
        String spelling = any(OTHER_SPELLINGS, random);
        return any(
                List.of(
                        eachFrame(frame -> random.nextDouble() < part && !frame.startsWith("shop") ? noName : frame),
                        eachFrame(frame -> frame.endsWith("_[k]") ? "[unknown]_[k]" : frame),
                        eachFrame(
                                frame -> frame.startsWith("shop") || frame.endsWith("_[k]") ? frame : "/lib/libc.so.6"),
                        eachFrame(spelling::formatted),
                        frames -> frames.stream()
                                .filter(frame -> !frame.endsWith("_[k]"))
                                .toList(),
                        frames -> frames.stream()
                                .filter(frame -> frame.startsWith("shop"))
                                .toList(),
                        frames -> frames.subList(frames.size() - 1, frames.size()),
                        frames -> frames.subList(random.nextInt(frames.size()), frames.size())),
                random);
    }

    @Test
    void hidingOrRespellingFramesNeverBringsAnAllClear() {
        Random random = new Random(1);
        Set<Relevance> seen = EnumSet.noneOf(Relevance.class);
        for (int round = 0; round < ROUNDS; round++) {
            List<Stack> stacks = randomProfile(random);
            ProfileVerdict whole = verdictOf(stacks.stream());
            UnaryOperator<List<String>> hiding = randomHiding(random);
            List<Stack> hidden =
                    stacks.stream().map(stack -> stack.with(hiding)).toList();
            ProfileVerdict after = verdictOf(hidden.stream());
            if (whole.relevance() != Relevance.DOES_NOT_MATTER) {
                assertThat(after.relevance())
                        .as(() -> stacks + " as " + hidden)
                        .isNotEqualTo(Relevance.DOES_NOT_MATTER);
            }
            assertSentenceAgreesWithWarnings(after);
            seen.add(whole.relevance());
        }
        assertThat(seen).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            35.0 | [kernel.kallsyms] [k] arch_counter_get_cntvct | 0   | cannot-tell
            35.0 | [kernel.kallsyms] [k] hpet_readl              | 0   | cannot-tell
            35.0 | [kernel.kallsyms] [k] native_read_msr         | 0   | cannot-tell
            35.0 | libj9prt29.so     [.] omrtime_nano_time       | 0   | cannot-tell
            35.0 | [vdso]            [.] any_name_at_all         | 0   | cannot-tell
            35.0 | [vdso]            [.] __vdso_clock_gettime    | 0   | matters
            35.0 | [kernel.kallsyms] [k] hrtimer_interrupt       | 0   | does-not-matter
            35.0 | libjvm.so         [.] SharedRuntime::resolve  | 0   | does-not-matter
            98.0 | [kernel.kallsyms] [k] arch_cpu_idle           | 0.7 | matters
            98.0 | [kernel.kallsyms] [k] xen_hypercall_sched_op  | 0.7 | cannot-tell
            98.0 | libjvm.so         [.] SpinPause               | 0.7 | does-not-matter
            10.0 | [kernel.kallsyms] [k] copy_page               | 0.7 | does-not-matter
            """)
    void anUnknownNameInAListIsNoEvidenceIfItMayBeAReadOrAnIdleProcessor(
            double percent, String row, double reads, String verdict) throws IOException {
        String list = String.format(Locale.ROOT, """
                # Samples: 100K of event 'cpu-clock'
                %.2f%% %s
                %.2f%% [kernel.kallsyms] [k] read_hpet
                %.2f%% libjvm.so [.] G1ParTask::work
                """, percent, row, reads, 100 - percent - reads);

        assertThat(verdict(list)).isEqualTo(verdict);
    }

    @Test
    void aNativeFunctionNamedAfterTimeCouldBeAReadUnlessItsCallerTellsOtherwise() throws IOException {
        assertThat(verdict(tenthEach("a/App.main;a/Cart.stamp;j9time_nano_time")))
                .isEqualTo("cannot-tell");
        assertThat(verdict(tenthEach("a/App.main;schedule_[k];update_rq_clock_[k]")))
                .isEqualTo("does-not-matter");
    }

    private static void assertSentenceAgreesWithWarnings(ProfileVerdict verdict) {
        String warnings = String.join(" ", verdict.profile().warnings());
        if (warnings.contains("too few") || verdict.bar().isPresent()) {
            assertThat(verdict.sentence()).doesNotContain("does not matter");
        }
        if (warnings.contains("could be clock reads") || verdict.bar().isPresent()) {
            assertThat(verdict.sentence()).containsAnyOf("at least", "at most", "cannot tell");
        }
    }

    @Test
    void aKnownSpellingChangesNothing() {
        Random random = new Random(2);
        for (int round = 0; round < ROUNDS / 4; round++) {
            List<Stack> stacks = randomProfile(random);
            UnaryOperator<List<String>> respelling = eachFrame(frame -> frame.endsWith("_[k]")
                    ? any(KNOWN_SPELLINGS, random).formatted(frame.replace("_[k]", "")) + "_[k]"
                    : any(KNOWN_SPELLINGS, random).formatted(frame));
            List<Stack> respelt =
                    stacks.stream().map(stack -> stack.with(respelling)).toList();
            assertThat(verdictOf(respelt.stream())).as(respelt::toString).isEqualTo(verdictOf(stacks.stream()));
        }
    }

    @ParameterizedTest
    @CsvSource({"flat-list-of-system-calls.txt", "async-profiler-flat.txt", "perf-top.txt"})
    void cuttingLinesFromAListNeverBringsAnAllClear(String name) throws IOException {
        Random random = new Random(3);
        String whole = sample(name);
        for (int round = 0; round < ROUNDS / 10; round++) {
            String cut = whole.lines().filter(line -> random.nextInt(4) > 0).collect(Collectors.joining("\n"));
            try {
                assertThat(verdict(cut)).as(cut).isNotEqualTo("does-not-matter");
            } catch (BadInputException refused) {
                assertThat(refused).hasMessageContaining("; ");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a/A.m;[unknown]                                   | 0.1
            a/A.m;[unknown];memcpy                            | 0
            a/A.m;/usr/lib/libc.so.6                          | 0.1
            a/A.m;malloc;/usr/lib/libc.so.6                   | 0
            a/A.m;/usr/lib/libz.so.1.3                        | 0
            java;start_thread;[perf-7.map]                    | 0
            a/A.m;[unknown];syscall;do_syscall_64_[k]         | 0.1
            a/A.m;write;do_syscall_64_[k]                     | 0
            java;do_syscall_64_[k];_copy_to_user_[k]          | 0.1
            a/A.m;_ZN2os13javaTimeNanosEv                     | 0.1
            a/A.m;write;ktime_get_coarse_real_ts64_[k]        | 0
            """)
    void whatCouldBeAReadIsCountedApart(String stack, double couldBe) throws IOException {
        JsonNode json = json(tenthEach(stack));
        assertThat(json.path("clock_share").asDouble(-1)).isZero();
        assertThat(json.path("could_be_share").asDouble(-1)).isEqualTo(couldBe);
        assertThat(json.path("verdict").asText()).isEqualTo(couldBe > 0 ? "cannot-tell" : "does-not-matter");
    }

    @Test
    void systemCallsAreAnAllClearOnlyWhereTheKernelIsSeen() throws IOException {
        assertThat(verdict("a/A.m;write 100" + WORK + 900)).isEqualTo("does-not-matter");
        assertThat(verdict("a/A.m;memcpy 100\na/A.n 900")).isEqualTo("does-not-matter");
        assertThat(text("a/A.m;write 100\na/A.n 900"))
                .startsWith("This profile cannot tell")
                .contains("clockbench doctor");
    }

    @Test
    void waitingThreadsBarAnAllClearUnlessTheEventIsKnown() throws IOException {
        String page = FlameGraphTest.NAMED
                .replace("[vdso]", "Unsafe_Park")
                .replace("read_hpet", "tcp_rcv")
                .replaceAll("(f\\(\\d,\\d+,\\d\\d+)", "$100");
        assertThat(verdict(page.replace("f(1,99,1,", "f(1,99,99,3,'a')f(1,99,1,")))
                .isEqualTo("does-not-matter");
        assertThat(text(page.replace("CPU profile", "Flame Graph")))
                .startsWith("This profile cannot tell")
                .contains("wall-clock");
        assertThat(verdict("a/A.m;Unsafe_Park;do_futex_[k] 100" + WORK + 900)).isEqualTo("does-not-matter");
        assertThat(verdict("a/A.m;Unsafe_Park 100" + WORK + 900)).isEqualTo("cannot-tell");
    }
}
