package dev.chareot.cli.internal.output;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A command's files for results, of which none may be an input or another of them. */
public final class Outputs {
  private final List<Path> taken;

  /** Takes the inputs, and the machine in case it has a file. */
  public Outputs(List<Path> inputs, @Nullable Machine machine) {
    taken = new ArrayList<>(inputs);
    if (machine != null) {
      machine.file().ifPresent(taken::add);
    }
  }

  /** A checked file, if a path is given. */
  public Optional<OutputFile> add(@Nullable Path path) {
    if (path == null) {
      return Optional.empty();
    }
    if (taken.stream().anyMatch(other -> isSameFile(path, other))) {
      throw new BadInputException(
          "cannot write " + path + ": the command already reads or writes it");
    }
    taken.add(path);
    return Optional.of(new OutputFile(path));
  }

  private static boolean isSameFile(Path first, Path second) {
    try {
      return Files.isSameFile(first, second);
    } catch (IOException missing) {
      return first.toAbsolutePath().normalize().equals(second.toAbsolutePath().normalize());
    }
  }
}
