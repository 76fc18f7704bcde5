package clockbench.cli;

import clockbench.measure.PlainJmh;
import java.io.IOException;
import picocli.CommandLine.Command;

/** Its arguments bypass our parser, so that every one of them, -h too, is JMH's. */
@Command(description = "Run plain JMH on these benchmarks, with all its flags and profilers.")
final class JmhCommand {
    int run(String... arguments) throws IOException {
        PlainJmh.run(arguments);
        return 0;
    }
}
