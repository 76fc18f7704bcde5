package clockbench.document;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** JSON for scripts, in which an unknown number is null. */
public final class JsonOutput {
    private JsonOutput() {}

    public static ObjectNode object() {
        return new ObjectMapper().createObjectNode();
    }

    public static void put(ObjectNode json, String key, double number) {
        if (!Double.isFinite(number)) {
            json.putNull(key);
        } else if (number == (long) number) {
            json.put(key, (long) number);
        } else {
            json.put(key, number);
        }
    }

    public static String text(ObjectNode json) {
        return json.toPrettyString() + "\n";
    }
}
