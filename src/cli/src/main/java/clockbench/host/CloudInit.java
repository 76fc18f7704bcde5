package clockbench.host;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The provider and instance type in cloud-init's local file, which also holds much that must stay private. */
final class CloudInit {
    private static final String PROVIDER = "/v1/cloud_name";
    private static final List<String> TYPE = List.of(
            "/ds/meta_data/instance_type",
            "/ds/meta_data/instance-type",
            "/ds/meta-data/instance_type",
            "/ds/meta-data/instance-type",
            "/ds/meta_data/imds/compute/vmSize");

    private CloudInit() {}

    static String provider(String json) {
        return value(json, List.of(PROVIDER));
    }

    static String instanceType(String json) {
        return value(json, TYPE);
    }

    static String cutDown(String json) {
        ObjectNode kept = new ObjectMapper().createObjectNode();
        kept.putObject("v1").put("cloud_name", provider(json));
        kept.putObject("ds").putObject("meta_data").put("instance_type", instanceType(json));
        return kept.toPrettyString() + "\n";
    }

    private static String value(String json, List<String> pointers) {
        try {
            JsonNode root = new ObjectMapper().readTree(json);
            return pointers.stream()
                    .map(root::at)
                    .filter(JsonNode::isTextual)
                    .map(JsonNode::asText)
                    .findFirst()
                    .orElse("");
        } catch (JsonProcessingException e) {
            return "";
        }
    }
}
