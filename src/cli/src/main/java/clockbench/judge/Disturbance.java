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
        boolean noControl = row.quiet() != null && control.equals(Control.NONE);
        return row.note().contains(RowNotes.UNSTEADY) ? UNSTEADY : noControl ? NO_CONTROL : NONE;
    }
}
