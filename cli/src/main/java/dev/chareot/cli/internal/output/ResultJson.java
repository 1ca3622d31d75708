package dev.chareot.cli.internal.output;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** A command's results as the JSON that scripts read. What is null is left out. */
public final class ResultJson {
  private static final List<String> BYTE_COUNTS = List.of("hopBytes", "maxLinkBytes");

  private ResultJson() {}

  public static String of(Record results) {
    ObjectMapper mapper =
        new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);
    JsonNode tree = mapper.valueToTree(results);
    for (String key : BYTE_COUNTS) {
      tree.findParents(key).forEach(parent -> dropPoint((ObjectNode) parent, key));
    }
    return tree.toPrettyString() + "\n";
  }

  /**
   * Writes a whole count without a decimal point, as a run's JSON does. Other counts are not
   * rounded, because a graph's weights may be far below 1.
   */
  private static void dropPoint(ObjectNode parent, String key) {
    JsonNode count = parent.path(key);
    if (count.canConvertToExactIntegral() && count.canConvertToLong()) {
      parent.put(key, count.asLong());
    }
  }
}
