/** Fast wall and monotonic clocks. The package {@code clockbench.clock} is the whole interface. */
module clockbench.clock {
    // Before Java 22, the kernel's page is read through sun.misc.Unsafe.
    requires jdk.unsupported;

    exports clockbench.clock;
}
