package clockbench.doctor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds machines from combinations of facts, and holds the words that a user would read to those facts. */
class AdviceFitsTheFactsTest {
    private static final List<Machine> MACHINES =
            new Random(1).longs(1200).mapToObj(Random::new).map(Machine::of).toList();

    /** Whatever advice matches the pattern must be allowed by the facts. */
    record Rule(String pattern, BiPredicate<Machine, MatchResult> allowed) {
        Rule(String pattern, Predicate<Machine> allowed) {
            this(pattern, (machine, match) -> allowed.test(machine));
        }

        @Override
        public String toString() {
            return pattern;
        }
    }

    static Stream<Rule> rules() {
        return Stream.of(
                new Rule("[Rr]emove (\\S+) from the boot", (m, said) -> m.has(Fact.BOOT_ARGS, said.group(1))),
                new Rule("boot arguments say (\\S+),", (m, said) -> m.has(Fact.BOOT_ARGS, said.group(1))),
                new Rule("boot argument (\\S+) is the cause", (m, said) -> m.has(Fact.BOOT_ARGS, said.group(1))),
                new Rule("(?:Switch to|echo) ([\\w-]+)", (m, said) -> m.maySwitchTo(said.group(1))),
                new Rule("Expect (\\w+)", (m, said) -> m.isAnother(said.group(1))),
                new Rule("([\\w-]+) is offered", (m, said) -> m.isAnother(said.group(1))),
                new Rule("clockbench-sweep", m -> m.offered().stream().anyMatch(m::isAnother)),
                new Rule("There is no other clocksource", m -> m.offered().size() == 1),
                new Rule(
                        "brings? tsc back, |reboot brings tsc back",
                        m -> m.has(Fact.KERNEL_LOG, "tsc-demoted") && m.wantsTsc()),
                new Rule(
                        "^.*(?<![Rr]emove )tsc=reliable.*",
                        (m, said) -> said.group().contains("It is not advised")),
                new Rule(
                        "(?:No|no) other clocksource(?: on offer)?(?: would|\\.)",
                        m -> !m.offered().isEmpty() || m.coarseIsSlow()),
                new Rule("preload library", m -> !m.coarseIsSlow() && !m.wentBack()),
                new Rule(
                        "reboot (to )?brings? (tsc|it) back",
                        m -> !m.wentBack() && !m.has(Fact.BOOT_ARGS, "tsc=unstable")),
                new Rule(
                        "tsc is missing",
                        m -> !m.has(Fact.OFFERED, "tsc")
                                && (m.has(Fact.COUNTER_FLAGS, "tsc") || m.has(Fact.OFFERED, "acpi_pm"))),
                new Rule("(?<![Rr]emove )tsc=(reliable|nowatchdog)", m -> !m.wentBack()),
                new Rule("coarseWall|use the coarse clocks|the agent", m -> !m.coarseIsSlow()),
                new Rule("[Uu]pdate the firmware|firmware's doing", m -> m.has(Fact.HYPERVISOR, "none")),
                new Rule(
                        "hypervisor update|another host|this virtual machine|live migration",
                        m -> !m.has(Fact.HYPERVISOR, "none")),
                new Rule("erratum is the cause|another CPU model", m -> m.has(Fact.KERNEL_LOG, "timer-erratum")),
                new Rule("VirtualBox", m -> m.has(Fact.HYPERVISOR, "VirtualBox")),
                new Rule("stopped trusting tsc", m -> !m.has(Fact.OFFERED, "tsc")),
                new Rule(
                        "false alarm|add the boot argument tsc=nowatchdog",
                        m -> m.has(Fact.KERNEL_LOG, "slow-readout")),
                new Rule("tsc_early_khz", m -> m.has(Fact.KERNEL_LOG, "demoted-at-boot")),
                new Rule(
                        "tsc was forced",
                        m -> !m.has(Fact.COUNTER_FLAGS, "nonstop_tsc") && !m.has(Fact.PLATFORM, "EC2")),
                new Rule("AWS", m -> m.has(Fact.PLATFORM, "EC2")),
                new Rule("host's operator|this container", m -> m.has(Fact.CONTAINER, "docker")),
                new Rule(
                        "^(.*)(sudo |[Rr]eboot[:,]|newer kernel\\.)",
                        (m, said) -> !m.has(Fact.CONTAINER, "docker")
                                || said.group(1).matches(".*host's operator.*")));
    }

    @ParameterizedTest
    @MethodSource("rules")
    void noAdviceContradictsTheFacts(Rule rule) {
        Pattern pattern = Pattern.compile(rule.pattern());
        // Machines share most of their lines, so each is searched once.
        Map<String, List<MatchResult>> matches = new HashMap<>();
        int uses = 0;
        for (Machine machine : MACHINES) {
            for (MatchResult said : machine.text()
                    .lines()
                    .flatMap(line ->
                            matches
                                    .computeIfAbsent(
                                            line,
                                            key -> pattern.matcher(key)
                                                    .results()
                                                    .toList())
                                    .stream())
                    .toList()) {
                uses++;
                assertThat(rule.allowed().test(machine, said))
                        .as(() -> "'" + said.group() + "' was said of " + machine.evidence() + " in\n" + machine.text())
                        .isTrue();
            }
        }
        assertThat(uses).as("machines that drew this advice").isPositive();
    }

    @Test
    void everySlowOrUnsoundMachineIsToldSomethingToDo() {
        assertThat(MACHINES)
                .filteredOn(machine -> machine.diagnosis().verdict().isProblem())
                .isNotEmpty()
                .allMatch(machine ->
                        !machine.diagnosis().findings().get(0).remedy().isEmpty());
    }

    @Test
    void theFirstSentenceHoldsEveryWarningAndOnlyAHealthyMachineHasNothingToChange() {
        int warnings = 0;
        for (Machine machine : MACHINES) {
            Diagnosis diagnosis = machine.diagnosis();
            String first = diagnosis.seen().split("\\. ", -1)[0];
            for (Finding finding : diagnosis.findings()) {
                if (finding.severity() == Finding.Severity.WARNING) {
                    warnings++;
                    assertThat(first).contains(finding.seen().substring(1).replaceFirst("\\.$", ""));
                }
            }
            boolean healthy = !diagnosis.fails(true) && diagnosis.switchTo() == null;
            assertThat(diagnosis.seen().contains("nothing to change")).isEqualTo(healthy);
            assertThat(!healthy || diagnosis.advice().isEmpty()).isTrue();
        }
        assertThat(warnings).isPositive();
    }

    /** The text has a line for the headline, for each finding and for each step. */
    record Machine(Evidence evidence, Diagnosis diagnosis, String text) {
        static Machine of(Random random) {
            List<String> offered = List.of(pick(
                            random,
                            "tsc",
                            "acpi_pm",
                            "arch_sys_counter",
                            "hpet acpi_pm",
                            "tsc hpet acpi_pm",
                            "kvm-clock tsc hpet",
                            "kvm-clock acpi_pm",
                            "xen tsc hpet",
                            "hyperv_clocksource_tsc_page acpi_pm")
                    .split(" "));
            String current = offered.get(random.nextInt(offered.size()));
            boolean paravirtual = offered.get(0).matches("kvm.*|xen|hyperv.*");
            Host host = new Host(Map.of(
                    Fact.OFFERED, random.nextInt(12) == 0 ? "" : String.join(" ", offered),
                    Fact.HYPERVISOR,
                            paravirtual
                                    ? pick(random, "KVM", "VirtualBox")
                                    : pick(random, "none", "unidentified", "VirtualBox", ""),
                    Fact.PLATFORM, pick(random, "", "LENOVO", Host.EC2),
                    Fact.CONTAINER, pick(random, "", "no sign of one", "docker"),
                    Fact.COUNTER_FLAGS, pick(random, "", "tsc constant_tsc", "tsc constant_tsc nonstop_tsc"),
                    Fact.KERNEL_LOG,
                            pick(
                                    random,
                                    "",
                                    "quiet",
                                    "partial",
                                    "tsc-demoted",
                                    "tsc-demoted watchdog-late",
                                    "tsc-demoted slow-readout",
                                    "tsc-demoted paused watchdog-ms=2400.0",
                                    "tsc-demoted cpus-disagreed",
                                    "tsc-demoted demoted-at-boot calibration-failed",
                                    "source-demoted",
                                    "tsc-rejected",
                                    "tsc-rejected tsc-unsynchronized",
                                    "hyperv-clock",
                                    "timer-erratum"),
                    Fact.BOOT_ARGS, bootArguments(random, current)));
            List<Clocksource> others = new ArrayList<>();
            Clocksource active = clocksource(random, current, Double.NaN);
            if (random.nextInt(3) == 0) {
                offered.stream()
                        .filter(name -> !name.equals(current) && random.nextInt(4) > 0)
                        .forEach(name -> others.add(clocksource(
                                random,
                                name,
                                active.row("nanoTime", 1)
                                        .map(Row::cost)
                                        .orElseThrow()
                                        .value())));
            }
            Optional<String> expected =
                    Optional.of(pick(random, "tsc", "kvm-clock")).filter(name -> random.nextInt(5) == 0);
            Evidence seen = Evidence.of(Fixtures.run(
                    "a", host, Stream.concat(Stream.of(active), others.stream()).toArray(Clocksource[]::new)));
            Evidence evidence = expected.map(seen::expecting).orElse(seen);
            Diagnosis diagnosis = Diagnosis.of(evidence);
            Stream<String> findings = diagnosis.findings().stream()
                    .flatMap(finding -> Stream.concat(
                            Stream.of(finding.seen() + " " + finding.why()),
                            finding.remedy().stream().map(step -> step.text() + " " + step.command())));
            return new Machine(
                    evidence,
                    diagnosis,
                    Stream.concat(Stream.of(diagnosis.advice()), findings).collect(joining("\n")));
        }

        private static String bootArguments(Random random, String current) {
            String some = Stream.of(
                            "clocksource=" + pick(random, current, "hpet", "tsc"),
                            "tsc=unstable",
                            "tsc=reliable",
                            "vdso=0",
                            "hpet=disable",
                            "no-kvmclock-vsyscall")
                    .filter(argument -> random.nextInt(6) == 0)
                    .collect(joining(" "));
            return some.isEmpty() ? pick(random, "none", "none", "") : some;
        }

        private static Clocksource clocksource(Random random, String name, double activeNanos) {
            boolean slow = random.nextBoolean();
            Map<Probe, Double> numbers = new HashMap<>();
            if (random.nextInt(6) > 0) {
                numbers.put(Probe.BACKWARD_STEPS, random.nextInt(6) == 0 ? 3.0 : 0);
            }
            if (random.nextInt(10) == 0) {
                numbers.put(Probe.RAW_PPM, 70_000.0);
            }
            Map<Probe, String> paths = Map.of(
                    Probe.READ_PATH,
                    slow ? "syscall" : "vdso",
                    Probe.COARSE_PATH,
                    random.nextInt(6) == 0 ? "syscall" : "vdso");
            Clocksource costs = Fixtures.clocksource(name, slow ? 600 : 25, activeNanos);
            return new Clocksource(name, costs.active(), new Probes(paths, numbers, Map.of()), costs.rows());
        }

        private static String pick(Random random, String... choices) {
            return choices[random.nextInt(choices.length)];
        }

        boolean has(Fact fact, String word) {
            return evidence.host().has(fact, word);
        }

        List<String> offered() {
            return evidence.host().words(Fact.OFFERED);
        }

        Probes probes() {
            return evidence.current().probes();
        }

        boolean wantsTsc() {
            return evidence.current().name().matches("tsc|hpet|acpi_pm")
                    || has(Fact.BOOT_ARGS, "clocksource=tsc")
                    || evidence.expected().equals(Optional.of("tsc"));
        }

        boolean coarseIsSlow() {
            return probes().word(Probe.COARSE_PATH).equals("syscall");
        }

        boolean wentBack() {
            return Stream.concat(Stream.of(evidence.current()), evidence.others().stream())
                    .anyMatch(clocksource -> clocksource.probes().number(Probe.BACKWARD_STEPS) > 0);
        }

        boolean isAnother(String name) {
            return !name.equals(evidence.current().name())
                    && (offered().contains(name)
                            || evidence.others().stream()
                                    .anyMatch(clocksource -> clocksource.name().equals(name)));
        }

        boolean maySwitchTo(String name) {
            boolean seenSound = evidence.others().stream()
                    .anyMatch(clocksource -> clocksource.name().equals(name)
                            && clocksource.probes().number(Probe.BACKWARD_STEPS) == 0);
            boolean rejected = name.equals("tsc")
                    && (has(Fact.BOOT_ARGS, "tsc=unstable")
                            || evidence.host().get(Fact.KERNEL_LOG).startsWith("tsc-"));
            return name.equals(diagnosis.switchTo()) && isAnother(name) && !rejected && (seenSound || !wentBack());
        }
    }
}
