package clockbench.gate;

import clockbench.document.Markup;
import clockbench.judge.Outcome;
import java.io.StringWriter;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A gate's checks as JUnit XML, for a CI server. */
public final class JunitReport {
    private static final String FAILURE = "failure";
    private static final String ERROR = "error";
    private static final String SKIPPED = "skipped";
    private static final String OUTPUT = "system-out";

    private JunitReport() {}

    private record TestCase(String rule, String subject, String element, String text) {}

    /** A check that is let by without passing is skipped: it must neither stop a build nor show as a pass. */
    public static String of(List<Check> checks, Leniency leniency) {
        return suite(checks.stream()
                .map(check -> new TestCase(
                        check.rule(),
                        check.subject() + (check.machine().isEmpty() ? "" : " (" + check.machine() + ")"),
                        switch (check.outcome()) {
                            case FAIL -> leniency.allows(Outcome.FAIL) ? SKIPPED : FAILURE;
                            case COULD_NOT_CHECK -> leniency.allows(Outcome.COULD_NOT_CHECK) ? SKIPPED : ERROR;
                            case NOTE -> SKIPPED;
                            case WARN, PASS -> OUTPUT;
                        },
                        (check.outcome() == Outcome.WARN ? "Warning: " : "") + check.line()))
                .toList());
    }

    /** Replaces the file of an earlier pass, which a CI server would otherwise show. */
    public static String ofError(String message) {
        return suite(List.of(new TestCase("gate", "rules", ERROR, message)));
    }

    public static String ofSkipped(String why) {
        return suite(List.of(new TestCase("gate", "rules", SKIPPED, why)));
    }

    private static String suite(List<TestCase> cases) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "clockbench");
            xml.writeAttribute("tests", Integer.toString(cases.size()));
            xml.writeAttribute("failures", count(cases, FAILURE));
            xml.writeAttribute("errors", count(cases, ERROR));
            xml.writeAttribute(SKIPPED, count(cases, SKIPPED));
            for (TestCase test : cases) {
                xml.writeCharacters("\n  ");
                write(xml, test);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("a string takes any XML", e);
        }
        return text + "\n";
    }

    private static void write(XMLStreamWriter xml, TestCase test) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "clockbench." + test.rule());
        xml.writeAttribute("name", Markup.oneLine(test.subject()));
        xml.writeStartElement(test.element());
        if (!test.element().equals(OUTPUT)) {
            xml.writeAttribute("message", Markup.oneLine(test.text()));
        }
        xml.writeCharacters(Markup.oneLine(test.text()));
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private static String count(List<TestCase> cases, String element) {
        return Long.toString(
                cases.stream().filter(test -> test.element().equals(element)).count());
    }
}
