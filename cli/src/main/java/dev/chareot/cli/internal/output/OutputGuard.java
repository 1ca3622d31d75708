package dev.chareot.cli.internal.output;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.FileSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a command's results from overwriting other files, and is the only source of an {@link
 * OutputFile}. It refuses a file that the command reads, one that another of its outputs names, and
 * one in another format.
 */
public final class OutputGuard {
  private final FileSet inputs = new FileSet();
  private final FileSet outputs = new FileSet();
  private final List<Predicate<Path>> folderMembers = new ArrayList<>();

  /** Creates a guard that protects the input files, and the machine's file if it has one. */
  public OutputGuard(List<Path> inputs, @Nullable Machine machine) {
    inputs.forEach(this.inputs::add);
    if (machine != null) {
      machine.file().ifPresent(this.inputs::add);
    }
  }

  /** Checks and reserves an output file, if a path is given. */
  public Optional<OutputFile> add(@Nullable Path path, ResultFormat format) {
    if (path == null) {
      return Optional.empty();
    }
    if (!FileSet.isStream(path)) {
      requireUnused(path);
      outputs.add(path);
    }
    return Optional.of(new OutputFile(path, format));
  }

  /**
   * Reserves a folder, if one is given, and the files in it whose names {@code ownsName} accepts.
   * If such a name is a folder's, as a checkpoint's is, the files in that are reserved too.
   */
  public void addFolder(@Nullable Path folder, Predicate<String> ownsName) {
    if (folder != null) {
      FileSet same = new FileSet();
      same.add(folder);
      folderMembers.add(same::contains);
      Predicate<Path> owned =
          path ->
              ownsName.test(String.valueOf(path.getFileName()))
                  && same.contains(path.resolveSibling(""));
      folderMembers.add(owned);
      folderMembers.add(path -> owned.test(path.toAbsolutePath().resolveSibling("")));
    }
  }

  /** Refuses a file that a program will write, if the command reads or writes it. */
  public void requireUnused(Path path) {
    if (inputs.contains(path) || folderMembers.stream().anyMatch(owns -> owns.test(path))) {
      throw taken(path);
    }
    requireNoOutput(path);
  }

  /** Refuses a file that a program reads, if the command would write it. */
  public void requireNoOutput(Path path) {
    if (outputs.contains(path)) {
      throw taken(path);
    }
  }

  private static BadInputException taken(Path path) {
    return new BadInputException(
        "cannot write " + path + ": the command already reads or writes it");
  }
}
