package clockbench.impact;

import clockbench.document.Block;
import clockbench.document.Column;
import clockbench.document.Document;
import clockbench.document.JsonOutput;
import clockbench.impact.ClockShare.Caller;
import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.Share;
import clockbench.stats.Figures;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A profile's clock reads and their projections, for people and for scripts. */
public record ImpactReport(ClockShare profile, Optional<Projections> projections) {
    private static final int CALLERS = 20;

    private static final Column<Caller> NAME = Column.words("Caller", Caller::name);
    private static final Column<Caller> SHARE =
            Column.figures("Share of samples", caller -> Figures.percent(caller.share()));
    private static final Column<Caller> KERNELS_OWN =
            Column.figures("The kernel's own", caller -> Figures.percent(caller.kernelsOwn()));

    private static final List<Column<Projection>> PROJECTION_COLUMNS = List.of(
            Column.words("Projected to", Projection::target),
            Column.figures("Cost of a read", row -> Figures.of(row.costRatio()) + "x"),
            Column.figures("Change in total CPU", row -> ImpactVerdict.signed(row.change())),
            Column.figures("Range", ImpactVerdict::range));

    public Document document() {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Paragraph(ImpactVerdict.sentence(profile, moves())));
        blocks.add(new Block.Paragraph(ImpactVerdict.cure(profile, moves())));
        blocks.add(new Block.Paragraph(figures()));
        warnings().forEach(warning -> blocks.add(new Block.Paragraph(warning)));
        if (!profile.callers(1).isEmpty()) {
            blocks.add(Column.table(
                    profile.kernelsOwn() > 0 ? List.of(NAME, SHARE, KERNELS_OWN) : List.of(NAME, SHARE),
                    profile.callers(CALLERS)));
        }
        projections.ifPresent(projected -> {
            blocks.add(Column.table(PROJECTION_COLUMNS, projected.rows(profile)));
            blocks.add(new Block.Paragraph(projected.assumptions()));
        });
        addCpuTime(blocks);
        return new Document("", blocks);
    }

    private List<Projection> moves() {
        return projections.map(projected -> projected.moves(profile)).orElse(List.of());
    }

    private List<String> warnings() {
        return Stream.concat(
                        profile.blindSpots().stream().map(BlindSpot::message),
                        projections.flatMap(projected -> projected.mismatch(profile)).stream())
                .toList();
    }

    private String figures() {
        String parts = profile.application()
                .map(own -> profile.kernelsOwn() == 0
                        ? ""
                        : " The application's reads are " + Figures.percent(own.value())
                                + ", and the kernel's own, as for" + " TCP, " + Figures.percent(profile.kernelsOwn())
                                + ": only a faster clocksource saves those.")
                .orElse(" The profile cannot part the application's reads from the kernel's own.");
        return "Reading the clock takes " + withRange(profile.clock()) + " of "
                + (profile.samples().isPresent()
                        ? Figures.whole(profile.samples().getAsDouble()) + " samples"
                        : "the CPU")
                + (profile.kernelShare().isPresent()
                        ? "; " + Figures.percent(profile.kernelShare().getAsDouble())
                                + " of all samples were in the kernel for it."
                        : ".")
                + parts;
    }

    private static String withRange(Share share) {
        return Figures.percent(share.value()) + " (" + Figures.percent(share.low()) + " to "
                + Figures.percent(share.high()) + ")";
    }

    private void addCpuTime(List<Block> blocks) {
        if (profile.cpuTime().value() > 0) {
            blocks.add(new Block.Paragraph("Apart from that, asking for the CPU time of a thread or the process takes "
                    + withRange(profile.cpuTime()) + ". No clocksource or coarse clock cures that: ask less often."));
        }
        if (!profile.callersOfCpuTime(1).isEmpty()) {
            blocks.add(Column.table(
                    List.of(Column.words("Caller of a CPU-time clock", Caller::name), SHARE),
                    profile.callersOfCpuTime(CALLERS)));
        }
    }

    public String json() {
        ObjectNode json = JsonOutput.object()
                .put("verdict", Relevance.of(profile, moves()).word())
                .put("clocksource", profile.clocksource().orElse(null))
                .put("clock_share", profile.clock().value())
                .put("clock_share_low", profile.clock().low())
                .put("clock_share_high", profile.clock().high())
                .put(
                        "application_share",
                        profile.application().map(Share::value).orElse(null));
        profile.kernelShare()
                .ifPresentOrElse(known -> json.put("kernel_share", known), () -> json.putNull("kernel_share"));
        json.put("cpu_time_share", profile.cpuTime().value());
        JsonOutput.put(json, "samples", Math.rint(profile.samples().orElse(Double.NaN)));
        put(json.putArray("callers"), profile.callers(CALLERS));
        put(json.putArray("cpu_time_callers"), profile.callersOfCpuTime(CALLERS));
        ArrayNode projected = json.putArray("projections");
        projections
                .map(all -> all.rows(profile))
                .orElse(List.of())
                .forEach(p -> projected
                        .addObject()
                        .put("target", p.target())
                        .put("cost_ratio", p.costRatio())
                        .put("cpu_change", p.change())
                        .put("cpu_change_low", p.low())
                        .put("cpu_change_high", p.high()));
        json.put("assumptions", projections.map(Projections::assumptions).orElse(null));
        warnings().forEach(json.putArray("warnings")::add);
        return JsonOutput.text(json);
    }

    private static void put(ArrayNode json, List<Caller> callers) {
        callers.forEach(caller -> json.addObject().put("name", caller.name()).put("share", caller.share()));
    }
}
