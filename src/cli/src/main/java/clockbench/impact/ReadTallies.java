package clockbench.impact;

import clockbench.impact.ClockRead.Origin;

/** The samples of a profile's clock reads, summed in each way that its report needs. */
final class ReadTallies {
    final Tally<Origin> origins = new Tally<>();
    final Tally<String> callers = new Tally<>();
    final Tally<String> callersOfKernelReads = new Tally<>();
    final Tally<String> callersOfCpuTime = new Tally<>();
    final Tally<String> clocksources = new Tally<>();
    private double inKernel;

    void add(ClockRead read, double samples) {
        origins.add(read.origin(), samples);
        if (read.origin() == Origin.CPU_TIME) {
            callersOfCpuTime.add(read.caller(), samples);
            return;
        }
        callers.add(read.caller(), samples);
        if (read.origin() == Origin.KERNEL) {
            callersOfKernelReads.add(read.caller(), samples);
        }
        inKernel += read.isInKernel() ? samples : 0;
        read.clocksource().ifPresent(name -> clocksources.add(name, samples));
    }

    double inKernel() {
        return inKernel;
    }
}
