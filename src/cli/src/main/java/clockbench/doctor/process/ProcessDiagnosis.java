package clockbench.doctor.process;

import clockbench.doctor.Diagnosis.Verdict;
import clockbench.doctor.process.PreloadFinding.Reads;
import clockbench.doctor.process.PreloadFinding.State;
import clockbench.document.Block;
import clockbench.document.Document;
import clockbench.document.JsonOutput;
import clockbench.host.Clocksources;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Whether one running process's reads of the time are fast.
 *
 * @param machine the verdict on the machine's own clock; unknown where that was not measured
 */
public record ProcessDiagnosis(long pid, PreloadFinding preload, String clocksource, Verdict machine) {
    /** Measures the machine only where the library does not answer, to spare a cured service's CPU and memory. */
    public static ProcessDiagnosis of(long pid, Supplier<Verdict> measureMachine) {
        PreloadFinding finding = PreloadFinding.of(pid);
        if (finding.reads() == Reads.FROM_THE_LIBRARY) {
            return new ProcessDiagnosis(pid, finding, Clocksources.current(), Verdict.UNKNOWN);
        }
        Verdict machine = measureMachine.get();
        // The measurement took a second or two, in which the library may have noticed a switch of clocksource.
        return new ProcessDiagnosis(pid, PreloadFinding.of(pid), Clocksources.current(), machine);
    }

    public Verdict verdict() {
        return switch (preload.reads()) {
            case FROM_THE_LIBRARY -> Verdict.OK;
            case FROM_THE_MACHINE, FROM_THE_MACHINE_BY_MISTAKE -> machine;
            case THROUGH_ANOTHER_LIBRARY -> machine.isProblem() ? machine : Verdict.UNKNOWN;
            case UNKNOWN -> Verdict.UNKNOWN;
        };
    }

    /** A library that failed to load is a warning even on a fast machine, since the next machine may be slow. */
    public boolean fails(boolean strict) {
        return verdict().isProblem()
                || (strict && (verdict() == Verdict.UNKNOWN || preload.reads() == Reads.FROM_THE_MACHINE_BY_MISTAKE));
    }

    public Document document() {
        String word = verdict().word();
        List<Block> blocks = new ArrayList<>(List.of(
                new Block.Callout(word, "Verdict: " + word + ".", summary()),
                new Block.Paragraph("Preload library: " + preload.state().word() + ". " + preload.reason())));
        if (!nextStep().isEmpty()) {
            blocks.add(new Block.Paragraph("Next: " + nextStep()));
        }
        return new Document("", blocks);
    }

    public String json() {
        return JsonOutput.text(JsonOutput.object()
                .put("verdict", verdict().word())
                .put("summary", summary())
                .put("pid", pid)
                .put("clocksource", clocksource)
                .put("preload", preload.state().word())
                .put("reason", preload.reason())
                .put("next_step", nextStep().isEmpty() ? null : nextStep()));
    }

    private String summary() {
        String reads = "Process " + pid + " reads the time ";
        if (preload.reads() == Reads.FROM_THE_LIBRARY) {
            return reads + "fast, because the preload library answers its reads.";
        }
        String own = "This machine's own clock"
                + (clocksource.equals(Clocksources.UNKNOWN) ? "" : ", on the clocksource " + clocksource + ",")
                + switch (machine) {
                    case OK -> " is fast.";
                    case SLOW -> " is slow.";
                    case UNSOUND -> " was seen to go back.";
                    case UNKNOWN -> " could not be measured.";
                };
        return switch (verdict()) {
            case OK -> reads + "fast. " + own;
            case SLOW -> reads + "slowly. " + own;
            case UNSOUND -> reads + "from a clock that cannot be trusted. " + own;
            case UNKNOWN -> "Whether process " + pid + " reads the time fast is not known. " + own;
        };
    }

    private String nextStep() {
        if (verdict() == Verdict.UNSOUND) {
            return "Run clockbench doctor without --pid, which names the cause and its cure.";
        }
        if (!preload.nextStep().isEmpty() || verdict() == Verdict.OK) {
            return preload.nextStep();
        }
        return "Run clockbench doctor without --pid. "
                + (verdict() == Verdict.SLOW && preload.state() == State.ABSENT
                        ? "It names the cause, and tries whether the preload library cures it (docs/cures.md)."
                        : "It says what is wrong with this machine's clock, and what to do.");
    }
}
