package clockbench.measure.suite;

import clockbench.jvm.Jvm;
import java.util.List;

/** How JMH keeps the JIT from dropping a result. The modes cost different amounts, so JVMs that are compared share one. */
public enum Blackhole {
    COMPILER("compiler"),
    FULL_DONTINLINE("full + dont-inline hint");

    private static final String PROPERTY = "jmh.blackhole.mode";

    private final String words;

    Blackhole(String words) {
        this.words = words;
    }

    /** JMH would go by the JVM that it runs on itself, whose mode an older fork does not have. */
    static Blackhole commonTo(List<Jvm> jvms) {
        return jvms.stream().allMatch(Jvm::hasCompilerBlackholes) ? COMPILER : FULL_DONTINLINE;
    }

    /** Tells whether the user has chosen a mode with JMH's own property. */
    public static boolean isChosen() {
        return System.getProperty(PROPERTY) != null;
    }

    /** Takes effect in a JMH that has not yet started a fork. */
    public void select() {
        System.setProperty(PROPERTY, name());
    }

    /** Returns the mode as JMH's log spells it. */
    String words() {
        return words;
    }
}
