package clockbench.jvm;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads options as a JVM does, from a variable and from the files that an option names. */
final class OptionText {
    static final Charset ENCODING = Charset.forName(System.getProperty("native.encoding"));

    /** Those that may have their value in the next word. */
    static final String MODULE_OPTION =
            "--(add-(opens|exports|reads|modules)|enable-native-access|(upgrade-)?module-path|patch-module|limit-modules)";

    private static final Pattern WORD = Pattern.compile("(?:[^\\s\"']++|\"[^\"]*+\"|'[^']*+')++");
    private static final Pattern QUOTED =
            Pattern.compile("(?s)\"((?:[^\"\\\\]++|\\\\.)*+)\"|'((?:[^'\\\\]++|\\\\.)*+)'");
    private static final Pattern WORD_OR_COMMENT = Pattern.compile("#[^\n]*+|(?:[^\\s\"'#]++|" + QUOTED + ")++");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:\\R\\s*|(.))");

    private OptionText() {}

    /** A variable is split at white space, except within quotes. */
    static List<String> ofVariable(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> word.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"))
                .toList();
    }

    /** Puts in the place of each option that names a file of options what the file contains, and makes each option one word. */
    static List<String> unfolded(List<String> words) {
        List<String> options = new ArrayList<>();
        words.stream()
                .flatMap(word -> unfold(word, "@", OptionText::ofArgumentFile))
                .flatMap(word -> unfold(word, "-Xoptionsfile=", OptionText::ofArgumentFile))
                .flatMap(word -> unfold(word, "-XX:VMOptionsFile=", OptionText::ofVariable))
                .flatMap(word -> unfold(
                        word,
                        "-XX:Flags=",
                        text -> ofArgumentFile(text).stream()
                                .map("-XX:"::concat)
                                .toList()))
                .forEach(word -> {
                    int last = options.size() - 1;
                    if (last >= 0 && options.get(last).matches(MODULE_OPTION)) {
                        options.set(last, options.get(last) + "=" + word);
                    } else {
                        options.add(word.equals("-p") ? "--module-path" : word);
                    }
                });
        return options;
    }

    /** A file that cannot be read stays as it was named: no JVM inherits that, and one that is given it says why it fails. */
    private static Stream<String> unfold(String word, String prefix, Function<String, List<String>> reader) {
        try {
            return word.startsWith(prefix) && Files.isRegularFile(Path.of(word.substring(prefix.length())))
                    ? reader
                            .apply(new String(Files.readAllBytes(Path.of(word.substring(prefix.length()))), ENCODING))
                            .stream()
                    : Stream.of(word);
        } catch (IOException | InvalidPathException e) {
            return Stream.of(word);
        }
    }

    /** The launcher's files also have comments, and escapes within quotes. */
    private static List<String> ofArgumentFile(String text) {
        return WORD_OR_COMMENT
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> !word.startsWith("#"))
                .map(word -> QUOTED.matcher(word)
                        .replaceAll(quoted -> Matcher.quoteReplacement(
                                ESCAPE.matcher(Objects.requireNonNullElse(quoted.group(1), quoted.group(2)))
                                        .replaceAll(OptionText::unescaped))))
                .toList();
    }

    private static String unescaped(MatchResult escape) {
        String sign = Objects.requireNonNullElse(escape.group(1), "");
        return Matcher.quoteReplacement(sign.matches("[nrtf]") ? escape.group().translateEscapes() : sign);
    }
}
