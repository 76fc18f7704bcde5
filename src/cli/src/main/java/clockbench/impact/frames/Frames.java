package clockbench.impact.frames;

import java.util.HashMap;
import java.util.Map;

/** Parses each spelling of a frame once, in bounded memory. */
public final class Frames {
    private static final int MAX_CHARS_KEPT = 4 << 20;

    private final Map<String, Frame> parsed = new HashMap<>();
    private long charsKept;

    public Frame of(String text) {
        Frame frame = parsed.get(text);
        if (frame == null) {
            charsKept += text.length();
            if (charsKept > MAX_CHARS_KEPT) {
                parsed.clear();
                charsKept = text.length();
            }
            frame = Frame.of(text);
            parsed.put(text, frame);
        }
        return frame;
    }
}
