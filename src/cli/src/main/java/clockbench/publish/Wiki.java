package clockbench.publish;

import clockbench.publish.merge.Publication;
import java.util.Map;

/** A page on some kind of wiki, with the CSV that holds its runs. */
public interface Wiki extends AutoCloseable {
    /**
     * What the wiki lacks.
     *
     * @param contents the new text of each page or file, by name; empty if the wiki is up to date
     * @param send stores them, or throws {@link ConflictException} if somebody else wrote first
     */
    record Update(Map<String, String> contents, Runnable send) {}

    /** Reads the wiki, joins the runs to those already there, and changes nothing. */
    Update prepare(Publication publication);

    /** Tells whether an update is stored whole or not at all, so that no further read need confirm it. */
    default boolean isAtomic() {
        return false;
    }

    @Override
    default void close() {}
}
