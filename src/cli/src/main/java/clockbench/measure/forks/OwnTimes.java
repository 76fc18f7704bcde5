package clockbench.measure.forks;

import clockbench.hook.CpuUse;
import clockbench.hook.CpuUse.Worker;
import clockbench.result.ForkOwnTime;
import clockbench.stats.Quantiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Takes the wait for a CPU out of a fork's iterations, except for the part that the fork's own threads caused. */
final class OwnTimes {
    /**
     * On a busy machine an iteration may end before its thread has really run. One that ran for less than this share of
     * its length is too short to be the fastest or the median, though its operations count in the mean.
     */
    private static final double LEAST_SHARE_RUN = 0.25;

    private final List<CpuUse> iterations;

    /** The share of the threads' wait that they would have had on an idle machine too. */
    private final double selfCausedShare;

    /** The nanoseconds of some threads, summed. */
    private record Sum(int threads, double operations, double own, double asleep, double doubtful) {
        static final Sum NOTHING = new Sum(0, 0, 0, 0, 0);

        Sum plus(Sum other) {
            return new Sum(
                    threads + other.threads,
                    operations + other.operations,
                    own + other.own,
                    asleep + other.asleep,
                    doubtful + other.doubtful);
        }
    }

    private OwnTimes(List<CpuUse> iterations) {
        this.iterations = iterations;
        this.selfCausedShare = selfCausedShare(iterations);
    }

    /**
     * Returns nothing unless every iteration has its wait.
     *
     * @param member the method of a {@code @Group} whose threads count; empty for all the threads
     * @param length how long each iteration was meant to last
     */
    static Optional<ForkOwnTime> of(List<CpuUse> iterations, String member, Duration length) {
        return iterations.isEmpty() || !iterations.stream().allMatch(OwnTimes::hasItsWait)
                ? Optional.empty()
                : Optional.of(new OwnTimes(iterations).figures(member, length));
    }

    private static boolean hasItsWait(CpuUse iteration) {
        return !iteration.workers().isEmpty()
                && iteration.workers().stream().allMatch(worker -> worker.waitNanos >= 0 && worker.operations > 0);
    }

    private ForkOwnTime figures(String member, Duration length) {
        Sum all = Sum.NOTHING;
        List<Double> scores = new ArrayList<>();
        for (CpuUse iteration : iterations) {
            Sum sum = iteration.workers().stream()
                    .filter(worker -> member.isEmpty() || worker.method.equals(member))
                    .map(worker -> split(worker, iteration))
                    .reduce(Sum.NOTHING, Sum::plus);
            all = all.plus(sum);
            if (sum.own >= LEAST_SHARE_RUN * sum.threads * length.toNanos()) {
                scores.add(sum.own / sum.operations);
            }
        }
        double mean = all.own / all.operations;
        if (scores.isEmpty()) {
            scores.add(mean);
        }
        return new ForkOwnTime(
                Math.min(mean, Collections.min(scores)),
                Quantiles.median(scores),
                mean,
                all.asleep / all.operations,
                all.doubtful / all.operations);
    }

    /** Splits one thread's timed nanoseconds by who is to blame for them. */
    private Sum split(Worker worker, CpuUse iteration) {
        double queued = queued(worker);
        double stoodStill = Math.min(worker.timedNanos - queued, notQueued(worker) - worker.cpuNanos);
        stoodStill = Math.max(0, stoodStill);
        // A wait or a sleep may have fallen in a Level.Invocation fixture or in a call, and nothing tells which.
        double inFixtures = worker.timedPerCall ? enclosing(worker) - worker.timedNanos : 0;
        double perhapsQueued = Math.min(inFixtures, Math.max(0, worker.waitNanos - queued));

        if (iteration.others().someEnded) {
            // The thread that ended may have held the CPU, or may itself have waited for one.
            double doubtful = Math.min((double) worker.timedNanos, queued + stoodStill + perhapsQueued);
            return new Sum(1, worker.operations, worker.timedNanos, 0, doubtful);
        }
        double own = worker.timedNanos - queued * (1 - selfCausedShare);
        double partnersWait =
                iteration.workers().stream().mapToDouble(one -> one.waitNanos).sum() - worker.waitNanos;
        double heldUp =
                worker.leftTheCpu ? Math.min(stoodStill, iteration.others().waitNanos + partnersWait) : stoodStill;
        double asleep = Math.max(0, stoodStill - heldUp - inFixtures);
        return new Sum(1, worker.operations, own, asleep, Math.min(own, heldUp + perhapsQueued));
    }

    /**
     * On an idle machine, an iteration would still last as long as its threads' CPU time takes when it is spread over all
     * the CPUs. With 4 busy threads on 2 CPUs, that is twice the time for which each one ran, whatever else is running.
     * The sums are over the whole fork, since in one iteration chance decides which thread gets a CPU.
     */
    private static double selfCausedShare(List<CpuUse> iterations) {
        double timed = 0;
        double queued = 0;
        double leastWhenIdle = 0;
        for (CpuUse iteration : iterations) {
            CpuUse.Others others = iteration.others();
            int threads = iteration.workers().size();
            for (Worker worker : iteration.workers()) {
                timed += worker.timedNanos;
                queued += queued(worker);
                double ownCpu = Math.min((double) worker.cpuNanos, worker.timedNanos - queued(worker));
                double shareOfWatch = Math.min(1, (double) worker.timedNanos / Math.max(1, others.watchedNanos));
                leastWhenIdle += (threads * ownCpu + others.cpuNanos * shareOfWatch) / iteration.allowedCpus();
            }
        }
        return queued == 0 ? 0 : Math.max(0, Math.min(1, (leastWhenIdle - (timed - queued)) / queued));
    }

    /** Returns the wait that surely lies within the time that JMH took, which the stopwatch's readings enclose. */
    private static double queued(Worker worker) {
        return Math.max(0, worker.timedNanos - notQueued(worker));
    }

    /** A thread cannot have waited while it ran, whatever the kernel's clocks make of it. */
    private static double notQueued(Worker worker) {
        return Math.max(enclosing(worker) - worker.waitNanos, (double) worker.cpuNanos);
    }

    private static double enclosing(Worker worker) {
        return (double) (worker.stopNanos - worker.startNanos);
    }
}
