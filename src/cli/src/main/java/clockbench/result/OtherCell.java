package clockbench.result;

/** A cell of a summary, as its file has it, in a column that this release does not write. Publishing passes it on. */
public record OtherCell(Place place, String heading, String text) {}
