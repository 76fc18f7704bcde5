package clockbench.report;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One self-contained page with no script. The templates escape everything that they are given. */
public final class Html {
    private static final DefaultMustacheFactory TEMPLATES = new DefaultMustacheFactory("clockbench/report");

    private Html() {}

    public static String render(Document document) {
        return fill(
                "page.mustache",
                Map.of(
                        "title",
                        document.title(),
                        "blocks",
                        document.blocks().stream().map(Html::view).toList()));
    }

    static String standaloneSvg(Chart chart) {
        return fill("image.mustache", Map.of("chart", chart, "outerHeight", chart.height() + 56));
    }

    private static String fill(String template, Map<String, Object> view) {
        return TEMPLATES.compile(template).execute(new StringWriter(), view).toString();
    }

    /** Files each block under the name of its kind, which is how the template tells them apart. */
    private static Map<String, Object> view(Block block) {
        if (block instanceof Block.Table table) {
            return Map.of(
                    "Table",
                    Map.of(
                            "header", cells(table.header(), table),
                            "rows",
                                    table.rows().stream()
                                            .map(row -> Map.of("cells", cells(row, table)))
                                            .toList()));
        }
        return Map.of(block.getClass().getSimpleName(), block);
    }

    private static List<Map<String, String>> cells(List<String> row, Block.Table table) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> cell(row.get(i), i >= table.textColumns()))
                .toList();
    }

    /** Sets a figure's interval apart, so that the eye finds the figure first. */
    private static Map<String, String> cell(String text, boolean figure) {
        int interval = figure ? text.indexOf(" [") : -1;
        String kind = figure ? "figure" : text.matches("ok|slow|unsound") ? "word " + text : "";
        return Map.of(
                "kind", kind,
                "text", interval < 0 ? text : text.substring(0, interval),
                "aside", interval < 0 ? "" : text.substring(interval));
    }
}
