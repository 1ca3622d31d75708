package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.input.state.FileUnits;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.SystemState;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes each of a job's trajectories and state files when it is due. */
final class JobFiles {

  private final FileSettings settings;
  private final PrintStream out;
  private final SafeFileWriter writer;
  private final MoleculeWrapper wrapper;
  private final DcdFile positions;
  private final DcdFile velocities;
  private @Nullable SystemState firstCell;
  private AppendPosition cellsEnd = AppendPosition.EMPTY;

  /** How much of each trajectory has been written, for a checkpoint. */
  @TypeTag("md.output-files-state")
  record Saved(
      @MemberTag(1) DcdFile.Saved positions,
      @MemberTag(2) DcdFile.Saved velocities,
      @MemberTag(3) AppendPosition cells) {}

  JobFiles(FileSettings settings, Simulation simulation, PrintStream out) {
    this.settings = settings;
    this.out = out;
    this.writer = new SafeFileWriter(settings.inputs());
    this.wrapper = new MoleculeWrapper(settings.wrapping(), simulation.system());
    double timestepFs = simulation.dynamics().timestepFs();
    this.positions = new DcdFile(writer, settings.positions(), timestepFs);
    this.velocities = new DcdFile(writer, settings.velocities(), timestepFs);
    this.firstCell = simulation.start();
    prepare(simulation.stages());
  }

  /** Checks the files of any output stages among some that were not in the plan. */
  void prepareStates(List<ScriptStage> stages) {
    if (stages.stream().anyMatch(ScriptStage.Output.class::isInstance)) {
      prepare(stages);
    }
  }

  private void prepare(List<ScriptStage> stages) {
    Set<Path> states = settings.states(stages);
    for (Path trajectory : settings.trajectories()) {
      if (FileSettings.isAmong(trajectory, states)) {
        throw new BadInputException(
            "cannot write " + trajectory + ": it would be both a trajectory and a saved state");
      }
    }
    settings.trajectories().forEach(SafeFileWriter::prepare);
    states.forEach(SafeFileWriter::prepare);
  }

  /**
   * Returns the trajectories' lengths for a checkpoint. A restart relies on those frames, so they
   * are synced to the disk first.
   */
  Saved save() {
    writer.flush();
    return new Saved(positions.save(), velocities.save(), cellsEnd);
  }

  /**
   * Truncates the trajectories to their saved lengths. A file that is not the one that was saved is
   * started afresh.
   */
  void restore(Saved saved) {
    positions.restore(saved.positions());
    velocities.restore(saved.velocities());
    if (saved.cells().truncate(settings.cells().path())) {
      cellsEnd = saved.cells();
      firstCell = null;
    }
  }

  /**
   * Writes the files that are due at a step. Restart files come last, so that a job continued from
   * them leaves no gap in a trajectory.
   */
  void frame(SystemState state) {
    int step = state.step();
    if (settings.positions().due(step)) {
      positions.append(step, wrapper.positions(state), settings.dcdHasCell() ? state.cell() : null);
    }
    if (settings.velocities().due(step)) {
      velocities.append(step, scaled(state.velocities(), FileUnits.FS_PER_AKMA), null);
    }
    if (settings.cells().due(step)) {
      appendCell(state);
    }
    if (settings.restarts().due(step)) {
      Path base = settings.restarts().path();
      if (settings.keepsRestarts()) {
        Path numbered = Path.of(base + "." + step);
        save(numbered, state, settings.binaryRestarts());
        writer.forget(FileSettings.stateFiles(numbered));
      } else {
        save(base, state, settings.binaryRestarts());
      }
    }
  }

  void output(String name, SystemState state) {
    save(settings.folder().resolve(name), state, settings.binaryOutput());
  }

  private void appendCell(SystemState state) {
    Path path = settings.cells().path();
    if (firstCell != null) {
      byte[] start = text(ExtendedSystemText.trajectoryStart(firstCell));
      writer.replace(Map.of(path, start));
      cellsEnd = AppendPosition.EMPTY.after(start);
      firstCell = null;
    }
    byte[] row = text(ExtendedSystemText.row(state));
    writer.append(path, row);
    cellsEnd = cellsEnd.after(row);
  }

  private void save(Path base, SystemState state, boolean binary) {
    List<Path> paths = FileSettings.stateFiles(base);
    double[] wrapped = wrapper.positions(state);
    double[] speeds =
        scaled(state.velocities(), binary ? FileUnits.FS_PER_AKMA : FileUnits.FS_PER_PS);
    writer.replace(
        Map.of(
            paths.get(0),
                binary
                    ? binary(wrapped)
                    : text(PdbText.of(settings.pdbRecords(), wrapped, state.cell())),
            paths.get(1),
                binary
                    ? binary(speeds)
                    : text(PdbText.of(settings.pdbRecords(), speeds, PeriodicCell.open())),
            paths.get(2), text(ExtendedSystemText.file(state))));
    out.println("Info: wrote " + base + ".coor, .vel and .xsc at step " + state.step());
  }

  private static double[] scaled(double[] values, double factor) {
    return Arrays.stream(values).map(value -> value * factor).toArray();
  }

  private static byte[] text(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static byte[] binary(double[] vectors) {
    byte[] bytes = new byte[Integer.BYTES + Double.BYTES * vectors.length];
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(vectors.length / 3)
        .asDoubleBuffer()
        .put(vectors);
    return bytes;
  }
}
