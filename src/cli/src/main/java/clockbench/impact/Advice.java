package clockbench.impact;

import clockbench.document.Block;
import clockbench.impact.projection.CuredMachine;
import clockbench.impact.projection.Projection;
import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.ClockShare;
import clockbench.impact.share.ProfileSummary;
import clockbench.impact.share.ProfileSummary.Route;
import clockbench.impact.share.Share;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Whether to migrate, and what to do next. A cure that changes no behaviour comes before one that does. */
record Advice(ClockShare share, ProfileVerdict verdict, List<CuredMachine> cured) {
    private static final String CLOCKSOURCE = "clocksource, the hardware that Linux reads the time from";
    private static final String COMPARE =
            "measure this machine and the candidate with clockbench run, and give their folders here as --from OLD --to NEW.";

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(migration())));
        if (profile().route() == Route.PRELOAD) {
            blocks.add(
                    new Block.Paragraph(
                            "The preload library answers this application's reads, so this profile does not"
                                    + " show the machine's own clock. Where that is slow, run the application only with the library."));
        }
        cured.stream()
                .filter(machine -> machine.move().isEmpty())
                .forEach(machine -> blocks.add(new Block.Paragraph(machine.sentence())));
        if (verdict.mattersToday()) {
            blocks.add(new Block.Paragraph(cause()
                    + share.seccompShare()
                            .map(part -> " A filter of system calls (seccomp), such as a container's, takes "
                                    + Figures.percent(part) + " of the CPU in those reads.")
                            .orElse("")
                    + " What to do, best first:"));
            blocks.add(new Block.Bullets(cures()));
        }
        return blocks;
    }

    private String migration() {
        Relevance relevance = verdict.relevance();
        if (relevance == Relevance.CANNOT_TELL) {
            return "Do not migrate on this evidence. " + howToSettle();
        }
        if (verdict.moves().isEmpty()) {
            return (relevance == Relevance.MATTERS
                            ? "Migrate only to a machine whose clock is fast."
                            : "Check the new machine before you migrate: on a slow clock each read takes 20 to 100 times as long.")
                    + " To see what a move would change, " + COMPARE;
        }
        // Where the library makes a move acceptable that would not be without it, the advice is about that.
        List<CuredMachine> needLibrary = cured.stream()
                .filter(machine -> machine.move().filter(move -> !isWorse(move)).isPresent())
                .filter(machine -> verdict.moves().stream()
                        .anyMatch(move -> move.target().equals(machine.name()) && !isFine(move)))
                .toList();
        Predicate<Projection> other =
                move -> needLibrary.stream().noneMatch(machine -> machine.name().equals(move.target()));
        String doctor = " yet: run clockbench doctor there, which names the cause and its cure. ";
        String advice = named(other.and(Advice::isWorse), "Do not migrate to ", doctor)
                + needLibrary.stream().map(this::onlyWithLibrary).collect(Collectors.joining())
                + named(this::isFine, "As for the clock, you can migrate to ", ". ")
                + named(
                        other.and(move -> !isWorse(move) && !isFine(move)),
                        "For ",
                        ", the range below does not decide it: weigh its upper end.");
        return advice.strip();
    }

    private static boolean isWorse(Projection move) {
        return move.low() >= Share.NOTICEABLE;
    }

    private boolean isFine(Projection move) {
        return verdict.isSmall(move) && verdict.bar().isEmpty();
    }

    private String onlyWithLibrary(CuredMachine machine) {
        return machine.sentence() + " So migrate to it only with the library"
                + (machine.move().filter(this::isFine).isPresent()
                        ? ". "
                        : ", and weigh the upper end of that range below. ");
    }

    private String howToSettle() {
        return switch (verdict.bar().orElse(BlindSpot.FEW_SAMPLES)) {
            case HIDDEN_SYSTEM_CALLS ->
                "Run clockbench doctor on each machine: the kernel's reads cost little where it finds the clock healthy.";
            case NOT_PROJECTED -> "To settle it, " + COMPARE;
            default -> "To settle it, profile the JVM under load, for longer if need be: clockbench impact --pid PID";
        };
    }

    private String named(Predicate<Projection> which, String before, String after) {
        String names =
                verdict.moves().stream().filter(which).map(Projection::target).collect(Collectors.joining(", "));
        return names.isEmpty() ? "" : before + names + after;
    }

    private ProfileSummary profile() {
        return verdict.profile();
    }

    private boolean isSlow() {
        return profile().route() == Route.SYSTEM_CALL || profile().isOnSlowDevice();
    }

    private boolean isMostlyKernels() {
        return share.kernelsOwn() > profile().clock().value() / 2;
    }

    private String cause() {
        String clocksource = profile()
                .clocksource()
                .map(name -> " Linux reads the time from " + name
                        + (profile().isOnSlowDevice() ? ", a timer outside the processor." : " here."))
                .orElse("");
        if (profile().route() == Route.VSYSCALL) {
            return "An old binary asks for the time in a way that the kernel must emulate (emulate_vsyscall), which is slow on any machine.";
        }
        if (profile().route() == Route.PRELOAD) {
            return "The reads are as fast as the library can make them: there are just many of them." + clocksource;
        }
        if (isSlow()) {
            return "The profiled machine's clock is slow: reads enter the kernel, which a healthy clock's do not."
                    + clocksource;
        }
        if (isMostlyKernels()) {
            return "Most reads are the kernel's own, which no change in Java saves." + clocksource;
        }
        return profile().route() == Route.PROCESS
                ? "The reads stay out of the kernel, as a healthy clock's do: there are just many of them."
                : "The profile does not show whether the clock is slow or just read often." + clocksource;
    }

    private List<String> cures() {
        if (profile().route() == Route.VSYSCALL) {
            return List.of("Move to a newer libc or JDK, and link it dynamically. No setting of the clock cures this.");
        }
        boolean isFast =
                !isSlow() && (profile().route() == Route.PROCESS || profile().route() == Route.PRELOAD);
        List<String> cures = new ArrayList<>();
        if (!isFast || isMostlyKernels()) {
            cures.add("Run clockbench doctor on that machine. It says whether there is a faster " + CLOCKSOURCE
                    + ", and how to switch.");
        }
        if (share.application().high() < Share.NOTICEABLE
                || (share.showsWhoReads() && share.application().value() == 0)) {
            return cures;
        }
        if (!isFast && profile().route() != Route.PRELOAD) {
            cures.add((isSlow() ? "If there is none" : "If the clock is slow and there is none")
                    + ", start the JVM with the preload library, which makes the application's own reads fast and keeps them"
                    + " precise (docs/cures.md). A run made with --preload, given as --from, shows what it saves.");
        }
        cures.add(
                "Read the time less often, or, where time in steps of 1 to 10 ms will do, read a coarse clock (docs/cures.md).");
        return cures;
    }
}
