package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.tcl.ScriptOutline;
import dev.chareot.apps.internal.md.output.OutputSettings;
import dev.chareot.apps.internal.md.system.RunningScript;
import dev.chareot.apps.internal.md.system.Simulation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A loaded job: the simulation, its output settings, and the files that it was read from.
 *
 * @param startState the files of the initial positions, velocities and cell
 * @param inputs the other input files
 * @param script goes on between the stages, and must be closed
 * @param idleKeywords gives the keywords that have no effect, each with the cause
 */
public record LoadedJob(
    Simulation simulation,
    OutputSettings output,
    List<Path> inputs,
    List<Path> startState,
    RunningScript script,
    ScriptOutline outline,
    Supplier<Map<String, String>> idleKeywords) {
  /** The files that the job writes, except those with a step number in their names. */
  public List<Path> outputs() {
    return output.files() == null ? List.of() : output.files().outputs(simulation.stages());
  }

  public boolean writes(Path file) {
    return output.files() != null && output.files().writes(file, simulation.stages());
  }
}
