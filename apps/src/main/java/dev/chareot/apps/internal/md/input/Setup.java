package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.output.FileSettings;
import dev.chareot.apps.internal.md.output.OutputSettings;
import dev.chareot.apps.internal.md.system.Simulation;
import java.nio.file.Path;
import java.util.List;

/** A simulation, what is to be written as it runs, and the files that it came from. */
public record Setup(Simulation simulation, OutputSettings output, List<Path> inputs) {
  public boolean reads(Path file) {
    return FileSettings.isAmong(file, inputs);
  }

  public boolean writes(Path file) {
    return output.files() != null && output.files().writes(file, simulation.stages());
  }
}
