package clockbench.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The JUnit XML of a gate that could not check. Without it, CI would show an earlier build's pass. */
final class ErrorReport {
    /** The program, too, replaces only a file that has this. */
    private static final String OUR_OWN = "<testsuite name=\"clockbench\"";

    private ErrorReport() {}

    static void write(Path folder, String reason) throws IOException {
        Path file = Files.createDirectories(folder).resolve("TEST-clockbench.xml");
        if (!Files.exists(file) || new String(Files.readAllBytes(file), UTF_8).contains(OUR_OWN)) {
            Files.write(file, xml(reason.replaceAll("\\p{Cntrl}", " ")).getBytes(UTF_8));
        }
    }

    private static String xml(String reason) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "clockbench");
            xml.writeAttribute("tests", "1");
            xml.writeAttribute("failures", "0");
            xml.writeAttribute("errors", "1");
            xml.writeStartElement("testcase");
            xml.writeAttribute("classname", "clockbench.gate");
            xml.writeAttribute("name", "rules");
            xml.writeStartElement("error");
            xml.writeAttribute("message", reason);
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("a string takes any XML", e);
        }
        return text + "\n";
    }
}
