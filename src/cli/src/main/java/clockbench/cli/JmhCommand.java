package clockbench.cli;

import picocli.CommandLine.Command;

/** Its arguments bypass our parser, so that every one of them, -h too, is JMH's. */
@Command(description = "Run plain JMH on these benchmarks, with all its flags and profilers.")
final class JmhCommand {}
