package dev.chareot.balancers.internal.files;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads a JSON file piece by piece, so that a large one is never held whole. */
final class JsonStreamReader {
  static final ObjectMapper MAPPER = new ObjectMapper();

  /** Jackson's hints at its own settings, which a user cannot change. */
  private static final String PARSER_ADVICE = "(: enable `| \\(not recognized as one).*";

  private final Path file;
  private final JsonParser parser;

  /** Opens a file's bytes. */
  interface Opener {
    InputStream open(Path file) throws IOException;
  }

  /** Reads what it needs of a file. */
  interface Walk {
    void over(JsonStreamReader json) throws IOException;
  }

  private JsonStreamReader(Path file, JsonParser parser) {
    this.file = file;
    this.parser = parser;
  }

  static void read(Path file, Opener opener, Walk walk) {
    try (InputStream in = opener.open(file);
        JsonParser parser = MAPPER.createParser(in)) {
      walk.over(new JsonStreamReader(file, parser));
    } catch (JsonProcessingException malformed) {
      String cause =
          malformed instanceof JsonEOFException
              ? "the file is cut off"
              : malformed.getOriginalMessage().replaceFirst(PARSER_ADVICE, "");
      int line = malformed.getLocation() == null ? 1 : malformed.getLocation().getLineNr();
      throw new IllegalArgumentException(file + ":" + line + ": " + cause, malformed);
    } catch (IOException unreadable) {
      throw GraphFileOpener.refusal(file, unreadable);
    }
  }

  /** Moves to the next object at the top or in an array; false if there is none. */
  boolean nextObject() throws IOException {
    JsonToken token = parser.nextToken();
    if (token == null || token == JsonToken.END_ARRAY) {
      return false;
    }
    expect(JsonToken.START_OBJECT, "an object");
    return true;
  }

  /** Moves to the value of this object's next member, and returns its key; null at the end. */
  @Nullable String nextKey() throws IOException {
    String key = parser.nextFieldName();
    if (key != null) {
      parser.nextToken();
    }
    return key;
  }

  /** Reads each object of the array that starts here. */
  void forEachObject(Walk walk) throws IOException {
    expect(JsonToken.START_ARRAY, "an array");
    while (nextObject()) {
      walk.over(this);
    }
  }

  /** The whole value that starts here. */
  JsonFields fields() throws IOException {
    long line = line();
    return new JsonFields(parser.<JsonNode>readValueAsTree(), file, line);
  }

  /** The count that stands here. */
  long count(String what) throws IOException {
    if (parser.currentToken() != JsonToken.VALUE_NUMBER_INT || parser.getLongValue() < 0) {
      throw error(what + " must be a whole number of at least 0");
    }
    return parser.getLongValue();
  }

  void skip() throws IOException {
    parser.skipChildren();
  }

  IllegalArgumentException error(String cause) {
    return new IllegalArgumentException(file + ":" + line() + ": " + cause);
  }

  private long line() {
    return Math.max(1, parser.currentTokenLocation().getLineNr());
  }

  private void expect(JsonToken token, String what) {
    if (parser.currentToken() != token) {
      throw error("expected " + what);
    }
  }
}
