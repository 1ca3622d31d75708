package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.ConfigSetting;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.output.FileSettings;
import dev.chareot.apps.internal.md.system.ScriptStage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists the files that a job could not write, or would write twice. It changes nothing. */
final class OutputCheck {
  private static final List<String> NAMING_KEYWORDS =
      List.of("outputName", "restartName", "DCDfile", "velDCDfile", "XSTfile");
  private static final int START_BYTES = 16;
  private static final Pattern TRAJECTORY_START = Pattern.compile("(?s).{4,8}(CORD|VELD)|# NAMD ");

  private final NamdConfig config;
  private final FileSettings settings;

  OutputCheck(NamdConfig config, FileSettings settings) {
    this.config = config;
    this.settings = settings;
  }

  void apply(List<ScriptStage> stages) {
    Set<Path> inputs = identities(settings.inputs());
    Set<Path> states = identities(settings.states(stages));
    Map<Path, Integer> kinds = new HashMap<>();
    for (FileSettings stage : settings.ofStages(stages)) {
      List<FileSettings.Series> trajectories =
          List.of(stage.positions(), stage.velocities(), stage.cells());
      for (int kind = 0; kind < trajectories.size(); kind++) {
        Path path = trajectories.get(kind).path();
        if (trajectories.get(kind).every() == 0) {
          continue;
        }
        Path file = FileSettings.identity(path);
        kinds.putIfAbsent(file, kind);
        if (inputs.contains(file) || !Objects.equals(kinds.get(file), kind)) {
          list(path, "would write to " + path + ", which the job already uses");
        } else if (states.contains(file)) {
          list(path, "would make " + path + " both a trajectory and a saved state");
        } else if (!file.startsWith(FileSettings.identity(settings.folder()))
            && isOtherData(file)) {
          list(
              path,
              "would replace "
                  + path
                  + ", which is outside the output folder and is no trajectory");
        }
      }
    }
    Set<String> obstacles = new HashSet<>();
    for (Path path : settings.outputs(stages)) {
      obstacle(path)
          .filter(obstacles::add)
          .ifPresent(cause -> list(path, "cannot write " + path + ": " + cause));
    }
  }

  /** Whether a file holds something, and starts neither as a DCD file does nor as an XST file. */
  private static boolean isOtherData(Path file) {
    if (!Files.isRegularFile(file)) {
      return Files.exists(file) && !Files.isDirectory(file);
    }
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(START_BYTES), StandardCharsets.ISO_8859_1);
      return !start.isEmpty() && !TRAJECTORY_START.matcher(start).lookingAt();
    } catch (IOException unreadable) {
      return true;
    }
  }

  private static Set<Path> identities(Collection<Path> paths) {
    return paths.stream().map(FileSettings::identity).collect(Collectors.toSet());
  }

  private static Optional<String> obstacle(Path path) {
    return Files.isDirectory(path)
        ? Optional.of(path + " is a folder")
        : OutputPlaces.folderFault(path)
            .map(cause -> cause + "; choose another folder with --output-dir");
  }

  /** Lists a fault at the line that gives most of a file's name. */
  private void list(Path path, String complaint) {
    Stream<ConfigSetting> first =
        NAMING_KEYWORDS.stream().flatMap(keyword -> config.find(keyword).stream());
    Stream<ConfigSetting> later =
        Stream.concat(NAMING_KEYWORDS.stream(), Stream.of("output"))
            .flatMap(keyword -> config.changes(keyword).stream());
    ConfigSetting cause =
        Stream.concat(first, later)
            .filter(
                given ->
                    path.toString().startsWith(settings.folder().resolve(given.path()).toString()))
            .max(Comparator.comparingInt(given -> given.value().length()))
            .orElse(config.required("outputName"));
    config.blockers().add(cause.refuse(complaint));
  }
}
