package clockbench.judge;

import clockbench.host.Host;
import clockbench.result.Row;
import java.util.OptionalInt;

/**
 * What makes two machines' rows the same row.
 *
 * @param threads empty for a row measured on all CPUs, so that such rows match whatever the CPU count
 */
public record RowKey(String benchmark, OptionalInt threads) {
    static RowKey on(String benchmark, int threads) {
        return new RowKey(benchmark, OptionalInt.of(threads));
    }

    static RowKey of(Row row, Host host) {
        return row.threads() == host.cpus() && row.threads() > 1
                ? new RowKey(row.benchmark(), OptionalInt.empty())
                : on(row.benchmark(), row.threads());
    }

    public boolean allCpus() {
        return threads.isEmpty();
    }
}
