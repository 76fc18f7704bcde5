package clockbench.result.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Fixtures;
import clockbench.probe.ProbeText;
import clockbench.probe.Probes;
import org.junit.jupiter.api.Test;

class ProbeFileTest {
    @Test
    void aProbeFileReadsBackAndNamesABadValue() {
        Probes probes = Fixtures.probes("syscall", 3);
        assertThat(ProbeFile.read("p", ProbeText.write(probes))).isEqualTo(probes);
        assertThatThrownBy(() -> ProbeFile.read("p", "fine_ns=fast")).hasMessageContaining("p: fine_ns must be");
        assertThatThrownBy(() -> ProbeFile.read("p", "format_version=2")).hasMessageContaining("newer");
    }
}
