package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.output.OutputSettings;
import dev.chareot.apps.internal.md.system.Simulation;
import java.nio.file.Path;
import java.util.List;

/**
 * A simulation, what is to be written as it runs, and the files that it came from.
 *
 * @param startState the files of the first positions, velocities and cell
 * @param inputs the others
 */
public record Setup(
    Simulation simulation, OutputSettings output, List<Path> inputs, List<Path> startState) {
  /** The files that it writes, but for those with a step in their names. */
  public List<Path> outputs() {
    return output.files() == null ? List.of() : output.files().outputs(simulation.stages());
  }

  public boolean writes(Path file) {
    return output.files() != null && output.files().writes(file, simulation.stages());
  }
}
