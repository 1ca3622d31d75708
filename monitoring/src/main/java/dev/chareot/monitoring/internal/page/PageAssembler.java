package dev.chareot.monitoring.internal.page;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Combines a page's HTML, scripts, style sheet and data into one self-contained file. */
public final class PageAssembler {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern INCLUSION =
      Pattern.compile(
          "<script src=\"([^\"]+)\"></script>|<link rel=\"stylesheet\" href=\"([^\"]+)\">");
  private static final String DATA_ELEMENT = "<script id=\"data\" type=\"application/json\">";

  private PageAssembler() {}

  /**
   * The text of a page.
   *
   * @param source the name of its HTML file
   * @param data what its scripts show, or null to have them ask the server
   */
  public static String of(String source, @Nullable Object data) {
    String page = INCLUSION.matcher(read(source)).replaceAll(PageAssembler::inline);
    // With no '<' in it, nothing in the data can end its element or start a comment.
    return page.replace(DATA_ELEMENT, DATA_ELEMENT + json(data).replace("<", "\\u003c"));
  }

  public static String json(@Nullable Object data) {
    try {
      return JSON.writeValueAsString(data);
    } catch (JsonProcessingException unfit) {
      throw new UncheckedIOException(unfit);
    }
  }

  private static String inline(MatchResult inclusion) {
    String element =
        inclusion.group(1) != null
            ? "<script>\n" + read(inclusion.group(1)) + "</script>"
            : "<style>\n" + read(inclusion.group(2)) + "</style>";
    return Matcher.quoteReplacement(element);
  }

  private static String read(String resource) {
    try (InputStream in =
        requireNonNull(PageAssembler.class.getResourceAsStream(resource), resource)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
