package clockbench.judge;

import clockbench.host.Fact;
import clockbench.result.Row;
import clockbench.result.RowNotes;
import clockbench.result.Run;
import clockbench.result.Warning;

/** Why a row's slow turns may not be its own, whatever the control shows. */
enum Disturbance {
    NONE,
    QUOTA,
    BUSY,
    UNSTEADY,
    NO_CONTROL;

    static Disturbance of(Run run, Control control, Row row) {
        if (!run.host().get(Fact.THROTTLED_PERCENT).isEmpty()) {
            return QUOTA;
        }
        if (Warning.saysBusy(run.warnings())) {
            return BUSY;
        }
        if (row.note().contains(RowNotes.UNSTEADY)) {
            return UNSTEADY;
        }
        return row.quiet() != null && control.equals(Control.NONE) ? NO_CONTROL : NONE;
    }
}
