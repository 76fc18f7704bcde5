package clockbench.cli;

/** The formats of a command that answers both people and scripts. */
enum TextOrJson {
    TEXT,
    JSON
}
