package clockbench.io;

import clockbench.error.BadInputException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

/** Parses JSON, with errors that name the place. */
public final class Json {
    private Json() {}

    public static JsonNode parse(String origin, String text) {
        try {
            return new ObjectMapper()
                    .enable(com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? origin : origin + ", line " + at.getLineNr() + ", column " + at.getColumnNr();
            String problem = e.getOriginalMessage();
            throw new BadInputException(place
                    + (problem.contains("end-of-input")
                            ? ": the JSON stops short; the file is truncated, so copy it again"
                            : ": not valid JSON (" + problem.split(" \\(|: |\n", 2)[0]
                                    + "); use the file as it was written"));
        }
    }
}
