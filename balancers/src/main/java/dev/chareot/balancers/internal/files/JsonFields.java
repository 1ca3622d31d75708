package dev.chareot.balancers.internal.files;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.function.Predicate;

/** Typed access to a JSON object's members. An error names the line where the object starts. */
record JsonFields(JsonNode node, Path file, long line) {
  boolean has(String key) {
    return node.hasNonNull(key);
  }

  JsonFields object(String key) {
    return new JsonFields(require(key, JsonNode::isObject, "an object"), file, line);
  }

  String text(String key) {
    return require(key, JsonNode::isTextual, "a string").asText();
  }

  /** Any whole number; one of 64 unsigned bits wraps round. */
  long identifier(String key) {
    return require(key, JsonNode::isIntegralNumber, "a whole number").asLong();
  }

  int whole(String key, int least, int most) {
    Predicate<JsonNode> fits =
        value -> value.isInt() && value.asInt() >= least && value.asInt() <= most;
    return require(key, fits, "a whole number from " + least + " to " + most).asInt();
  }

  double amount(String key) {
    Predicate<JsonNode> fits =
        value ->
            value.isNumber()
                && value.asDouble() >= 0
                && value.asDouble() <= GraphSizeLimits.MOST_AMOUNT;
    return require(
            key, fits, "a number of at least 0 and at most " + GraphSizeLimits.MOST_AMOUNT_TEXT)
        .asDouble();
  }

  /** An array of numbers; empty if there is none. */
  double[] numbers(String key) {
    if (!has(key)) {
      return new double[0];
    }
    Predicate<JsonNode> fits =
        value -> value.isArray() && value.valueStream().allMatch(JsonFields::isFinite);
    return require(key, fits, "an array of numbers")
        .valueStream()
        .mapToDouble(JsonNode::asDouble)
        .toArray();
  }

  IllegalArgumentException error(String cause) {
    return new IllegalArgumentException(file + ":" + line + ": " + cause);
  }

  private JsonNode require(String key, Predicate<JsonNode> fits, String expected) {
    if (!has(key)) {
      throw error("\"%s\" is missing".formatted(key));
    }
    JsonNode value = node.path(key);
    if (!fits.test(value)) {
      throw error(
          "\"%s\" must be %s, not %s"
              .formatted(key, expected, WordScanner.quote(value.toString())));
    }
    return value;
  }

  private static boolean isFinite(JsonNode value) {
    return value.isNumber() && Double.isFinite(value.asDouble());
  }
}
