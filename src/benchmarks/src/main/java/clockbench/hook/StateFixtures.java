package clockbench.hook;

import java.lang.reflect.Method;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Reads a benchmark's fixtures in its fork, since the program's JVM may be too old to load its classes. */
final class StateFixtures {
    private StateFixtures() {}

    /** JMH's generated loops take every state that they use as an argument. */
    static boolean runAtEveryCall(BenchmarkParams benchmark) {
        String generated = benchmark.generatedBenchmark();
        try {
            Class<?> loops = Class.forName(
                    generated.substring(0, generated.lastIndexOf('.')), false, StateFixtures.class.getClassLoader());
            return Arrays.stream(loops.getMethods())
                    .filter(method -> method.getName().endsWith("_jmhStub"))
                    .flatMap(loop -> Arrays.stream(loop.getParameterTypes()))
                    .distinct()
                    .flatMap(state -> Arrays.stream(state.getMethods()))
                    .anyMatch(StateFixtures::runsAtEveryCall);
        } catch (ClassNotFoundException | LinkageError e) {
            return false; // A state may name, in a method that is never called, a class that the jar lacks.
        }
    }

    private static boolean runsAtEveryCall(Method method) {
        Setup before = method.getAnnotation(Setup.class);
        TearDown after = method.getAnnotation(TearDown.class);
        return (before != null && before.value() == Level.Invocation)
                || (after != null && after.value() == Level.Invocation);
    }
}
