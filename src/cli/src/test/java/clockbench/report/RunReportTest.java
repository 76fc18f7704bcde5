package clockbench.report;

import static clockbench.Fixtures.HOSTILE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.cli.Cli;
import clockbench.document.Block;
import clockbench.document.Column;
import clockbench.document.Document;
import clockbench.document.Html;
import clockbench.document.Markup;
import clockbench.io.AtomicFile;
import clockbench.result.Run;
import clockbench.result.store.SummaryReader;
import clockbench.result.store.SummaryWriter;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunReportTest {
    private static final Run[] RUNS = {Fixtures.sweep(HOSTILE, 15_000, 25), Fixtures.run("plain", 30)};

    @TempDir
    Path folder;

    private String report(String format) {
        return Cli.run("report", Fixtures.save(folder, RUNS), "--format", format)
                .ok();
    }

    private static org.jsoup.nodes.Document parseMarkdown(String markdown) {
        var tables = List.of(TablesExtension.create());
        return Jsoup.parse(HtmlRenderer.builder()
                .extensions(tables)
                .build()
                .render(Parser.builder().extensions(tables).build().parse(markdown)));
    }

    @Test
    void theVerdictComesFirstAndThenTheMatrix() {
        assertThat(report("text"))
                .containsSubsequence(
                        "Take plain, and avoid " + HOSTILE,
                        "Switch to tsc",
                        "15000 [14706, 15300]",
                        "Scaling",
                        "Probes",
                        "Machines",
                        "Method");
    }

    @Test
    void aHealthySweepIsAdvisedNothingAndMarksWhereNoDifferenceIsShown() {
        assertThat(Markup.text().render(Fixtures.page(List.of(Fixtures.sweep("a", 25, 25.2)), null)))
                .contains("~1.01x [0.99, 1.03]")
                .doesNotContain("What to do", "Clocks.");
        assertThat(Markup.text().render(Fixtures.page(List.of(Fixtures.run("a", 600)), null)))
                .containsSubsequence("What to do", "Clocks.coarseWall");
    }

    @Test
    void aHostileLabelStaysTextInHtmlAndMarkdown() {
        for (var page : List.of(Jsoup.parse(report("html")), parseMarkdown(report("markdown")))) {
            assertThat(page.select("script")).isEmpty();
            assertThat(page.select("td").eachText()).contains(HOSTILE);
        }
    }

    @Test
    void aHostileLabelStaysTextInXml() throws Exception {
        String svg = Fixtures.page(List.of(RUNS), null).mainChartSvg().orElseThrow();
        for (String xml : List.of("<page>" + report("confluence") + "</page>", svg)) {
            var page = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)));
            assertThat(page.getElementsByTagName("script").getLength()).isZero();
            assertThat(page.getDocumentElement().getTextContent()).containsIgnoringWhitespaces(HOSTILE);
        }
    }

    @Test
    void aHostileLabelStaysTextInWikitextAndCsv() {
        assertThat(report("mediawiki"))
                .contains("&#61;1+1&#124;&#60;script&#62;alert(1)&#60;/script&#62; &#38; ü &#123;&#123;x&#125;&#125;");
        assertThat(report("csv")).contains(",\"'" + HOSTILE + "\",");
        assertThat(SummaryReader.read("csv", report("csv"))).containsExactly(RUNS);
    }

    @Property(seed = "3", tries = 500)
    void anyTextSurvivesMarkdown(@ForAll("markup") String text) {
        var page = parseMarkdown(Markup.markdown()
                .render(new Document(
                        "",
                        List.of(
                                new Block.Paragraph(text),
                                Column.table(List.of(Column.<String>words("h", cell -> cell)), List.of(text)),
                                new Block.Bullets(List.of(text))))));
        assertThat(page.select("p, td, li").eachText()).containsExactly(text, text, text);
    }

    @Provide
    Arbitrary<String> markup() {
        return Arbitraries.strings()
                .withChars("\\`*_[]()|~$#@<>&!-+=.:; a1")
                .ofMaxLength(10)
                .map(text -> text.strip().replaceAll(" +", " "))
                .filter(text -> !text.isEmpty());
    }

    @Test
    void aReportNeverReplacesItsInput() {
        Path file = Fixtures.save(folder, RUNS);
        assertThat(Cli.refused("report", file, "--out", file)).contains("would overwrite");
        Path nested = folder.resolve("results/a/summary.csv");
        AtomicFile.write(nested, SummaryWriter.write(List.of(RUNS)));
        assertThat(Cli.refused("report", folder.resolve("results"), "--out", nested))
                .contains("would overwrite");
        Cli.run("report", file, "--out", folder.resolve("page.html")).ok();
        assertThat(folder.resolve("page.html")).content(UTF_8).startsWith("<!DOCTYPE html>");
    }

    @Test
    void anEndingThatNamesAnotherFormatIsRefused() {
        Path file = Fixtures.save(folder, RUNS);

        assertThat(Cli.refused("report", file, "--out", folder.resolve("r.PDF")))
                .contains("no .pdf", ".html");
        assertThat(folder.resolve("r.PDF")).doesNotExist();
        for (String name : List.of("r.txt", "r.log", "r", "r-1.2", "v1.x/r")) {
            Cli.run("report", file, "--out", folder.resolve(name)).ok();
            assertThat(folder.resolve(name)).content(UTF_8).startsWith("The cost of");
        }
    }

    @Test
    void aLabelIsNeverTakenForAVerdictOrAnInterval() {
        var page = Jsoup.parse(
                Html.render(Fixtures.page(List.of(Fixtures.run("slow", 30), Fixtures.run("a [1, 2]", 30)), null)));

        assertThat(page.select("td.slow")).isEmpty();
        assertThat(page.select("td small").eachText()).contains("[29.4, 30.6]").doesNotContain("[1, 2]");
    }
}
