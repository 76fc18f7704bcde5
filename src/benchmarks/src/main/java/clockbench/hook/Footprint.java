package clockbench.hook;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;

/** Prints the files that this JVM has mapped, those that it could load by name, and where it may run. Only the JVM itself knows, whatever started it. */
public final class Footprint {
    private Footprint() {}

    public static void main(String[] args) throws IOException {
        for (String mapping : Files.readAllLines(Paths.get("/proc/self/maps"))) {
            if (mapping.indexOf('/') > 0) {
                System.out.println(mapping.substring(mapping.indexOf('/')));
            }
        }
        for (String folder : System.getProperty("java.library.path").split(File.pathSeparator, -1)) {
            File[] libraries = new File(folder).getAbsoluteFile().listFiles((in, name) -> name.contains(".so"));
            if (libraries != null) {
                Arrays.stream(libraries).forEach(System.out::println);
            }
        }
        for (String line : Files.readAllLines(Paths.get("/proc/self/status"))) {
            if (line.matches("(Cpus_allowed_list|Mems_allowed_list|Seccomp|Specul).*")) {
                System.out.println(line);
            }
        }
        System.out.println("Processors: " + Runtime.getRuntime().availableProcessors());
    }
}
