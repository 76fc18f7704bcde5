package clockbench.result.store;

import clockbench.error.BadInputException;

/** The version that every data file of a run carries. */
public final class FormatVersion {
    public static final String KEY = "format_version";
    static final int CURRENT = 1;

    private FormatVersion() {}

    static void require(String place, int version) {
        if (version > CURRENT) {
            throw new BadInputException(place + ": format version " + version + " is newer than this clockbench reads ("
                    + CURRENT + "); upgrade clockbench");
        }
    }
}
