package clockbench.result;

/**
 * A cell of a summary that no field of a run has: one in a team's own column or a later release's, or a figure that could
 * not be used. Publishing passes it on as the file has it.
 */
public record OtherCell(Place place, String heading, String text) {}
