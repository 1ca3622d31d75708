package dev.chareot.runtime.internal.storage.version1;

import dev.chareot.runtime.internal.model.StableNames;
import dev.chareot.runtime.internal.serialization.NameTranslation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns the Java names that format 1 holds into tags and numbers, by the frozen tables that the
 * runtime and the bundled programs each have as a resource. Any other name is a user's, and stays.
 */
final class Version1Names implements NameTranslation {
  private static final List<String> TABLES =
      List.of("META-INF/chareot/runtime-format-1.names", "META-INF/chareot/apps-format-1.names");

  private static final Pattern WORD = Pattern.compile("\\w+");

  static final Version1Names INSTANCE = new Version1Names();

  private final Map<String, OldType> byName = new HashMap<>();
  private final Map<String, OldType> byTag = new HashMap<>();

  /** One type of format 1, with the numbers of its fields, constants and methods. */
  private record OldType(String name, String tag, boolean isEntries, Map<String, Integer> members) {
    String packagePrefix() {
      return name.substring(0, name.lastIndexOf('.') + 1);
    }
  }

  private Version1Names() {
    for (String table : TABLES) {
      try (InputStream file = Version1Names.class.getClassLoader().getResourceAsStream(table)) {
        if (file != null) {
          parse(new String(file.readAllBytes(), StandardCharsets.UTF_8).lines().toList());
        }
      } catch (IOException failed) {
        throw new UncheckedIOException(failed);
      }
    }
  }

  /** A type's line has its kind, name and tag. Those below it have a member's name and number. */
  private void parse(List<String> lines) {
    Map<String, Integer> members = new HashMap<>();
    for (String line : lines) {
      String[] words = line.strip().split(" ", -1);
      if (line.startsWith(" ")) {
        members.put(words[0], Integer.valueOf(words[1]));
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        members = new HashMap<>();
        OldType type = new OldType(words[1], words[2], words[0].equals("entries"), members);
        byName.put(type.name(), type);
        byTag.put(type.tag(), type);
      }
    }
  }

  @Override
  public String type(String savedName) {
    return StableNames.withElement(
        savedName,
        name -> byName.containsKey(name) ? StableNames.ofTag(byName.get(name).tag()) : name);
  }

  @Override
  public String method(Class<?> owner, String savedSignature) {
    return member(owner, savedSignature);
  }

  /** The number of a field, a constant or a method, or else its name as it was saved. */
  String member(Class<?> owner, String savedName) {
    return StableNames.tagOf(owner)
        .map(byTag::get)
        .map(type -> type.members().get(savedName))
        .map(StableNames::ofNumber)
        .orElse(savedName);
  }

  /** Puts tags for the simple names of a bundled program's entry interfaces. */
  String outline(@Nullable String savedProgram, String outline) {
    OldType program = byName.get(savedProgram);
    if (program == null) {
      return outline;
    }
    Map<String, String> tags = new HashMap<>();
    for (OldType type : byName.values()) {
      if (type.isEntries() && type.name().startsWith(program.packagePrefix())) {
        tags.put(type.name().substring(type.packagePrefix().length()), type.tag());
      }
    }
    return WORD.matcher(outline).replaceAll(word -> tags.getOrDefault(word.group(), word.group()));
  }
}
