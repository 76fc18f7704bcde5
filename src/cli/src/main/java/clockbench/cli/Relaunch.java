package clockbench.cli;

import clockbench.jvm.Restart;

final class Relaunch {
    private Relaunch() {}

    static void ifUnsafeWouldWarn(Class<?> main, String[] args) {
        if (Restart.isNeeded()) {
            System.exit(Console.system().guard(() -> Restart.run(main, args)));
        }
    }
}
