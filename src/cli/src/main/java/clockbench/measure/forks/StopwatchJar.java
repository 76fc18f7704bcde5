package clockbench.measure.forks;

import clockbench.hook.Stopwatch;
import clockbench.measure.suite.HarnessLoader;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes a jar with copies of the classes that JMH generated for some benchmarks, to which calls of the {@link Stopwatch}
 * are added. It goes first on a fork's class path, so the benchmarks' own jar is not touched.
 */
final class StopwatchJar {
    private static final String STOPWATCH = Type.getInternalName(Stopwatch.class);
    private static final String RAW_RESULTS = "org/openjdk/jmh/results/RawResults";
    private static final String INFRA_CONTROL = "org/openjdk/jmh/runner/InfraControl";

    /** JMH names a timed loop after its benchmark method and mode, as in {@code put_avgt_jmhStub}. */
    private static final String TIMED_LOOP_SUFFIX = "_jmhStub";

    private static final int MAJOR_VERSION_OFFSET = 6;

    private StopwatchJar() {}

    /**
     * Takes the generated classes by name, and the loader that can find them. The package of a signed or sealed jar must
     * come from one place, so the rest of each package is copied too.
     */
    static void write(Path file, HarnessLoader loader, List<String> generatedClasses) throws IOException {
        Set<String> wanted = generatedClasses.stream()
                .map(name -> name.replace('.', '/') + ".class")
                .collect(Collectors.toSet());
        Map<String, byte[]> classes = new TreeMap<>();
        for (String entry : wanted) {
            if (!classes.containsKey(entry)) {
                loader.packageOf(entry).forEach(classes::putIfAbsent);
            }
        }
        try (ZipOutputStream jar = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
                jar.putNextEntry(new ZipEntry(entry.getKey()));
                jar.write(wanted.contains(entry.getKey()) ? withStopwatch(entry.getValue()) : entry.getValue());
            }
        }
    }

    /** ASM refuses a class for a Java that is newer than itself. JMH's code is plain, so the version is hidden from ASM. */
    private static byte[] withStopwatch(byte[] code) {
        short version = ByteBuffer.wrap(code).getShort(MAJOR_VERSION_OFFSET);
        ByteBuffer.wrap(code).putShort(MAJOR_VERSION_OFFSET, (short) Opcodes.V1_8);
        ClassReader reader = new ClassReader(code);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        MethodVisitor copy = super.visitMethod(access, name, descriptor, signature, exceptions);
                        return name.endsWith(TIMED_LOOP_SUFFIX) ? copy : new StopwatchCalls(copy);
                    }
                },
                0);
        return ByteBuffer.wrap(writer.toByteArray())
                .putShort(MAJOR_VERSION_OFFSET, version)
                .array();
    }

    /** Adds the calls to the method that runs one thread's iteration: its fixtures, and between them the timed loop. */
    private static final class StopwatchCalls extends MethodVisitor {
        StopwatchCalls(MethodVisitor copy) {
            super(Opcodes.ASM9, copy);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            boolean isTimedLoop = name.endsWith(TIMED_LOOP_SUFFIX);
            if (isTimedLoop) {
                call("start", "()V");
            } else if (owner.equals(INFRA_CONTROL) && name.equals("announceWarmupReady")) {
                call("ready", "()V");
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            if (isTimedLoop) {
                super.visitLdcInsn(name.replaceFirst("_[a-z]+" + TIMED_LOOP_SUFFIX + "$", ""));
                call("stop", "(Ljava/lang/String;)V");
            } else if (owner.equals(RAW_RESULTS) && name.equals("<init>")) {
                super.visitInsn(Opcodes.DUP);
                call("prepare", "(L" + RAW_RESULTS + ";)V");
            }
        }

        private void call(String method, String descriptor) {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, STOPWATCH, method, descriptor, false);
        }
    }
}
