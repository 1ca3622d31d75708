package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.ConfigSetting;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.input.state.NamdBinaryReader;
import dev.chareot.apps.internal.md.input.structure.PsfStructure;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Opens the files that settings name, and remembers them so that no output overwrites them. */
final class InputFiles {
  private static final Pattern STATE_KEYWORD =
      Pattern.compile("(?i)(bin)?(coordinates|velocities)|extendedSystem");

  private final Supplier<Path> folder;
  private final Map<String, String> generated;
  private final List<Path> startState;
  private final List<Path> others;

  /**
   * Resolves paths against a folder. A name in {@code generated} stands for that text instead of a
   * file.
   */
  InputFiles(Path folder, Map<String, String> generated) {
    this(() -> folder, generated, new ArrayList<>(), new ArrayList<>());
  }

  private InputFiles(
      Supplier<Path> folder,
      Map<String, String> generated,
      List<Path> startState,
      List<Path> others) {
    this.folder = folder;
    this.generated = generated;
    this.startState = startState;
    this.others = others;
  }

  /** The same files, with further paths starting at another folder. */
  InputFiles within(Supplier<Path> other) {
    return new InputFiles(other, generated, startState, others);
  }

  Path folder() {
    return folder.get();
  }

  /** Where the paths of a configuration's keywords start. */
  Path workingFolder(NamdConfig config) {
    Optional<ConfigSetting> cwd = config.find("cwd");
    Path path = cwd.map(given -> folder().resolve(given.path())).orElse(folder());
    if (cwd.isPresent() && !Files.isDirectory(path)) {
      throw cwd.get().refuse(path + " is not a folder");
    }
    return path;
  }

  void requireReadable(ConfigSetting given) {
    if (!generated.containsKey(given.value())) {
      Path path = folder().resolve(given.path());
      TextFile.bytes(path, given.role() + " " + path, 0);
    }
  }

  List<Path> opened() {
    return Stream.concat(startState.stream(), others.stream()).toList();
  }

  /** The files that gave the initial positions, velocities and cell. */
  List<Path> startState() {
    return List.copyOf(startState);
  }

  List<Path> others() {
    return others.stream().distinct().toList();
  }

  TextFile text(ConfigSetting given) {
    String text = generated.get(given.value());
    return text == null
        ? TextFile.read(remember(given), given.role())
        : TextFile.of(given.value(), text);
  }

  TextFile text(Path path, String role) {
    others.add(path);
    return TextFile.read(path, role);
  }

  double[] binary(ConfigSetting given, PsfStructure structure) {
    return NamdBinaryReader.read(remember(given), given.role(), structure);
  }

  private Path remember(ConfigSetting given) {
    Path path = folder().resolve(given.path());
    (STATE_KEYWORD.matcher(given.keyword()).matches() ? startState : others).add(path);
    return path;
  }
}
