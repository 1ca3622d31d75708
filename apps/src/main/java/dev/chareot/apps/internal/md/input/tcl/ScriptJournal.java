package dev.chareot.apps.internal.md.input.tcl;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What each finished part of a script got from files, programs and the clock, so that the part can
 * be evaluated again without its effects. Part n follows the script's nth stage.
 *
 * <p>The file has a heading, and then a line for each part: a Tcl list, in Base64.
 */
final class ScriptJournal {
  private static final String HEADING = "Chareot script journal 1";

  private final List<String> parts = new ArrayList<>();
  private @Nullable Path file;

  /** Reads an earlier run's file and goes on with it, if there is one. */
  boolean resume(Path earlier) throws IOException {
    if (!Files.exists(earlier)) {
      return false;
    }
    String text = Files.readString(earlier, StandardCharsets.ISO_8859_1);
    // A crash may have left the last line unfinished.
    String whole = text.substring(0, text.lastIndexOf('\n') + 1);
    if (!whole.lines().findFirst().orElse("").equals(HEADING)) {
      throw new IOException(earlier + " does not start with '" + HEADING + "'");
    }
    try {
      whole
          .lines()
          .skip(1)
          .map(line -> new String(Base64.getDecoder().decode(line), StandardCharsets.UTF_8))
          .forEach(parts::add);
    } catch (IllegalArgumentException e) {
      throw new IOException(earlier + " is damaged", e);
    }
    if (whole.length() < text.length()) {
      Files.writeString(earlier, whole);
    }
    file = earlier;
    return true;
  }

  /** Starts a file, in place of any that is there. */
  void create(Path fresh) throws IOException {
    Files.createDirectories(Objects.requireNonNull(fresh.toAbsolutePath().getParent()));
    file = Files.writeString(fresh, HEADING + "\n");
  }

  boolean has(int part) {
    return part < parts.size();
  }

  String outcomes(int part) {
    return has(part) ? parts.get(part) : "";
  }

  void append(String outcomes) throws IOException {
    // Within one run, only the first part is evaluated again.
    parts.add(parts.isEmpty() ? outcomes : "");
    if (file != null) {
      String line = Base64.getEncoder().encodeToString(outcomes.getBytes(StandardCharsets.UTF_8));
      // A later checkpoint counts on this line.
      Files.writeString(file, line + "\n", StandardOpenOption.APPEND, StandardOpenOption.DSYNC);
    }
  }
}
