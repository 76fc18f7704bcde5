package clockbench.report;

import clockbench.impact.ClockShare;
import clockbench.impact.Projection;
import clockbench.stats.Figures;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** A profile's clock reads and their projections, for people and for scripts. */
public final class ImpactReport {
    private static final int CALLERS = 20;

    /** Under this share, making clock reads free would be lost in a profile's own noise. */
    private static final double NEGLIGIBLE = 0.01;

    private ImpactReport() {}

    public static Document document(ClockShare share, List<Projection> projections) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Paragraph("Reading the clock takes " + Figures.percent(share.clockShare()) + " of "
                + Figures.whole(share.samples()) + " samples; " + Figures.percent(share.kernelShare())
                + " of all samples were in the kernel for it."
                + (share.clockShare() < NEGLIGIBLE ? " A faster clock would gain next to nothing here." : "")));
        if (share.clockShare() > 0) {
            blocks.add(new Block.Table(
                    List.of("Caller", "Share of samples"),
                    share.callers(CALLERS).stream()
                            .map(caller -> List.of(caller.name(), Figures.percent(caller.share())))
                            .toList(),
                    1));
        }
        if (!projections.isEmpty()) {
            blocks.add(new Block.Table(
                    List.of("Projected to", "Cost of a read", "Change in total CPU", "Range"),
                    projections.stream()
                            .map(p -> List.of(
                                    p.target(),
                                    Figures.of(p.costRatio()) + "x",
                                    signed(p.change()),
                                    signed(p.low()) + " to " + signed(p.high())))
                            .toList(),
                    1));
            blocks.add(new Block.Paragraph(Projection.ASSUMPTIONS));
        }
        return new Document("", blocks);
    }

    private static String signed(double share) {
        return (share > 0 ? "+" : "") + Figures.percent(share);
    }

    public static String json(ClockShare share, List<Projection> projections) {
        ObjectNode json =
                JsonOutput.object().put("clock_share", share.clockShare()).put("kernel_share", share.kernelShare());
        JsonOutput.put(json, "samples", share.samples());
        ArrayNode callers = json.putArray("callers");
        share.callers(CALLERS)
                .forEach(
                        caller -> callers.addObject().put("name", caller.name()).put("share", caller.share()));
        ArrayNode projected = json.putArray("projections");
        projections.forEach(p -> projected
                .addObject()
                .put("target", p.target())
                .put("cost_ratio", p.costRatio())
                .put("cpu_change", p.change())
                .put("cpu_change_low", p.low())
                .put("cpu_change_high", p.high()));
        return JsonOutput.text(json.put("assumptions", projections.isEmpty() ? null : Projection.ASSUMPTIONS));
    }
}
