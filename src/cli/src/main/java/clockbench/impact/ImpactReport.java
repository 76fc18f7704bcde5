package clockbench.impact;

import clockbench.document.Block;
import clockbench.document.Column;
import clockbench.document.Document;
import clockbench.document.JsonOutput;
import clockbench.impact.projection.Projection;
import clockbench.impact.projection.Projections;
import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.ClockShare;
import clockbench.impact.share.ClockShare.Caller;
import clockbench.impact.share.ProfileSummary;
import clockbench.impact.share.Share;
import clockbench.stats.Figures;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A profile's clock reads and their projections, for people and for scripts.
 *
 * @param asksOfMoves whether candidates were given, so that an all-clear must cover them
 */
public record ImpactReport(ClockShare share, Optional<Projections> projections, boolean asksOfMoves) {
    private static final int CALLERS_SHOWN = 10;
    private static final int CALLERS_IN_JSON = 20;

    /** With the columns beside it, a longer name would not fit a terminal. */
    private static final int NAME_CHARS = 60;

    private static final Column<Caller> NAME = Column.words("Caller", ImpactReport::shortName);
    private static final Column<Caller> SHARE =
            Column.figures("Share of CPU", caller -> Figures.percent(caller.share()));
    private static final Column<Caller> KERNELS_OWN =
            Column.figures("The kernel's own", caller -> Figures.percent(caller.kernelsOwn()));

    private static final List<Column<Projection>> PROJECTION_COLUMNS = List.of(
            Column.words("Projected to", Projection::target),
            Column.figures("Cost of a read", row -> Figures.of(row.costRatio()) + "x"),
            Column.figures("Change in CPU", Projection::signedChange),
            Column.figures("Range", Projection::range));

    public Document document() {
        ProfileVerdict verdict = verdict();
        List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(verdict.sentence())));
        blocks.addAll(
                new Advice(share, verdict, projections.map(Projections::cured).orElse(List.of())).blocks());
        if (!rows().isEmpty()) {
            blocks.add(Column.table(PROJECTION_COLUMNS, rows()));
        }
        if (!share.callers(1).isEmpty()) {
            blocks.add(Column.table(
                    share.kernelsOwn() > 0 ? List.of(NAME, SHARE, KERNELS_OWN) : List.of(NAME, SHARE),
                    share.callers(CALLERS_SHOWN)));
        }
        blocks.add(new Block.Paragraph(figures(verdict.profile())));
        warnings(verdict.profile()).forEach(warning -> blocks.add(new Block.Paragraph(warning)));
        addCpuTime(blocks, verdict.profile().cpuTime());
        assumptions().ifPresent(text -> blocks.add(new Block.Paragraph(text)));
        return new Document("", blocks);
    }

    private ProfileVerdict verdict() {
        List<Projection> moves = projections.map(Projections::moves).orElse(List.of());
        return new ProfileVerdict(
                asksOfMoves && moves.isEmpty() ? share.summary().with(BlindSpot.NOT_PROJECTED) : share.summary(),
                moves);
    }

    private List<Projection> rows() {
        return projections.map(Projections::rows).orElse(List.of());
    }

    private Optional<String> assumptions() {
        return projections.filter(projected -> !projected.rows().isEmpty()).map(Projections::assumptions);
    }

    private List<String> warnings(ProfileSummary profile) {
        List<String> warnings = new ArrayList<>(share.leftOut());
        projections.flatMap(Projections::misfit).ifPresent(warnings::add);
        warnings.addAll(profile.warnings());
        return warnings;
    }

    private static String shortName(Caller caller) {
        String name = caller.name();
        return name.length() <= NAME_CHARS ? name : "..." + name.substring(name.length() - NAME_CHARS + 3);
    }

    private String figures(ProfileSummary profile) {
        String parts = share.kernelsOwn() == 0
                ? ""
                : " The application's reads are "
                        + Figures.percent(share.application().value())
                        + ", and the kernel's own, as for TCP, " + Figures.percent(share.kernelsOwn())
                        + ": no change in Java saves those.";
        String whole = share.samples()
                .map(samples -> Figures.whole(samples) + " samples.")
                .orElse("the CPU.");
        String unparted = " The profile cannot part the application's reads from the kernel's own.";
        return "Clock reads are " + withRange(profile.clock()) + " of " + whole
                + (share.showsWhoReads() ? parts : unparted);
    }

    private static String withRange(Share share) {
        return Figures.percent(share.value()) + " (" + Figures.percent(share.low()) + " to "
                + Figures.percent(share.high()) + ")";
    }

    private void addCpuTime(List<Block> blocks, Share cpuTime) {
        if (cpuTime.value() > 0 && cpuTime.high() >= Share.NOTICEABLE) {
            blocks.add(new Block.Paragraph("Apart from that, asking for the CPU time of a thread or the process takes "
                    + withRange(cpuTime) + ". No faster clock cures that: ask less often."));
            if (!share.callersOfCpuTime(1).isEmpty()) {
                blocks.add(Column.table(
                        List.of(Column.words("Caller that asks for CPU time", ImpactReport::shortName), SHARE),
                        share.callersOfCpuTime(CALLERS_SHOWN)));
            }
        }
    }

    public String json() {
        ProfileVerdict verdict = verdict();
        ProfileSummary profile = verdict.profile();
        ObjectNode json = JsonOutput.object()
                .put("verdict", verdict.relevance().word())
                .put("clocksource", profile.clocksource().orElse(null))
                .put("route", profile.route().name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .put("clock_share", profile.clock().value())
                .put("clock_share_low", profile.clock().low())
                .put("clock_share_high", profile.clock().high())
                .put("could_be_share", profile.couldBe());
        json.put(
                "application_share", share.showsWhoReads() ? share.application().value() : null);
        json.put("kernel_share", share.kernelShare().orElse(null));
        json.put("cpu_time_share", profile.cpuTime().value());
        JsonOutput.put(json, "samples", Math.rint(share.samples().orElse(Double.NaN)));
        put(json.putArray("callers"), share.callers(CALLERS_IN_JSON));
        put(json.putArray("cpu_time_callers"), share.callersOfCpuTime(CALLERS_IN_JSON));
        ArrayNode projected = json.putArray("projections");
        rows().forEach(row -> projected
                .addObject()
                .put("target", row.target())
                .put("cost_ratio", row.costRatio())
                .put("cpu_change", row.change())
                .put("cpu_change_low", row.low())
                .put("cpu_change_high", row.high()));
        json.put("assumptions", assumptions().orElse(null));
        warnings(profile).forEach(json.putArray("warnings")::add);
        return JsonOutput.text(json);
    }

    private static void put(ArrayNode json, List<Caller> callers) {
        callers.forEach(caller -> json.addObject().put("name", caller.name()).put("share", caller.share()));
    }
}
