package dev.chareot.cli.internal.output;

import dev.chareot.runtime.FileSet;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The formats of result files, and how to recognise each. If a user forgets a flag's value, the
 * flag takes the next word, which is often the name of an input. So an existing file is replaced
 * only if it is empty, begins as such a result does, or is text with the result's extension.
 */
public enum ResultFormat {
  JSON("a result in JSON", "\\{\\s*+[\"}].*", "json"),
  HTML("HTML", "<(!doctype html|html).*", "html?"),
  SVG("SVG", "(<\\?xml.*)?<svg.*", "svg"),
  /** Any of the formats of {@code map}: plain or Cray's, Scotch's, or Open MPI's. */
  MAPPING(
      "a mapping",
      "([\\d,]++\n)*+[\\d,]*+|[1-9]\\d*+\n(\\d++\t\\d++\n)*+[\\d\t]*+|rank \\d++=.*",
      "map"),
  FINISH_TIMES("a list of finish times", "(\\d++\\.[-\\dE]++\n)++[-\\d.E]*+", null),
  CALIBRATION("an earlier calibration", "# Fitted by 'chareot bench calibrate'.*", null);

  private static final int HEAD_BYTES = 1024;

  /** The JSON that commands read: vt's load files and a recording's manifest. */
  private static final Pattern JSON_INPUT =
      Pattern.compile("\\{\\s*+\"(metadata|type|phases|format)\"");

  private final String description;
  private final Pattern head;
  private final @Nullable String extension;

  ResultFormat(String description, String head, @Nullable String extension) {
    this.description = description;
    this.head = Pattern.compile(head, Pattern.DOTALL | Pattern.CASE_INSENSITIVE);
    this.extension = extension;
  }

  String description() {
    return description;
  }

  /** Whether a result of this kind may go to a path without the loss of another kind of file. */
  boolean mayReplace(Path path) throws IOException {
    if (!Files.isRegularFile(path) || FileSet.isStream(path)) {
      return true;
    }
    String start;
    try (InputStream in = Files.newInputStream(path)) {
      start = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.UTF_8).stripLeading();
    }
    if (JSON_INPUT.matcher(start).lookingAt()) {
      return false;
    }
    return start.isEmpty()
        || head.matcher(start).matches()
        || (hasExtension(path) && isText(start));
  }

  private boolean hasExtension(Path path) {
    return extension != null && path.toString().matches("(?is).*\\." + extension);
  }

  /**
   * Whether the start is text. The extension is not enough, because vt names its compressed load
   * files {@code .json}.
   */
  private static boolean isText(String start) {
    return start.chars().allMatch(next -> next >= ' ' || Character.isWhitespace(next));
  }
}
