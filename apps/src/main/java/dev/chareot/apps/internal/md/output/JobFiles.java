package dev.chareot.apps.internal.md.output;

import dev.chareot.apps.internal.md.input.state.FileUnits;
import dev.chareot.apps.internal.md.system.OutputChanges;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.ScriptStage;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.SystemState;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes each of a job's trajectories and state files when it is due. */
final class JobFiles {
  private final FileSettings initial;
  private final PrintStream out;
  private final SafeFileWriter writer;
  private final MoleculeWrapper wrapper;
  private final DcdFile positions;
  private final DcdFile velocities;
  private final Set<Path> prepared = new HashSet<>();
  private OutputChanges changes = OutputChanges.NONE;
  private FileSettings settings;
  private @Nullable SystemState firstCell;
  private AppendPosition cellsEnd = AppendPosition.EMPTY;

  /** How much of each trajectory has been written, for a checkpoint. */
  @TypeTag("md.output-files-state")
  record Saved(
      @MemberTag(1) DcdFile.Saved positions,
      @MemberTag(2) DcdFile.Saved velocities,
      @MemberTag(3) AppendPosition cells) {}

  JobFiles(FileSettings settings, Simulation simulation, PrintStream out) {
    this.initial = settings;
    this.settings = settings;
    this.out = out;
    this.writer = new SafeFileWriter(settings.inputs());
    this.wrapper = new MoleculeWrapper(settings.wrapping(), simulation.system());
    double timestepFs = simulation.dynamics().timestepFs();
    this.positions = new DcdFile(writer, timestepFs);
    this.velocities = new DcdFile(writer, timestepFs);
    this.firstCell = simulation.start();
    // A name that starts with ".." leads through this folder; a failure shows in the next line.
    settings.folder().toFile().mkdirs();
    prepare(simulation.stages());
  }

  /** Makes the folders of the files of some stages, and refuses any that cannot be written. */
  void prepare(List<ScriptStage> stages) {
    initial.outputs(stages).stream().filter(prepared::add).forEach(SafeFileWriter::prepare);
  }

  /** Takes up the names and intervals of a run or minimisation. */
  void begin(OutputChanges next) {
    if (!Objects.equals(next.positionsFile(), changes.positionsFile())) {
      positions.close(settings.positions());
    }
    if (!Objects.equals(next.velocitiesFile(), changes.velocitiesFile())) {
      velocities.close(settings.velocities());
    }
    changes = next;
    settings = initial.with(next);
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
  void restore(Saved saved, OutputChanges savedChanges) {
    changes = savedChanges;
    settings = initial.with(changes);
    positions.restore(saved.positions(), settings.positions());
    velocities.restore(saved.velocities(), settings.velocities());
    if (saved.cells().truncate(settings.cells().path())) {
      cellsEnd = saved.cells();
      firstCell = null;
    }
  }

  /**
   * Writes the files that are due at a step. Restart files come last, so that a job continued from
   * them leaves no gap in a trajectory.
   */
  void frame(SystemState reached) {
    SystemState state = renumbered(reached, changes.renumbering());
    int step = state.step();
    if (settings.positions().due(step)) {
      out.println(
          "WRITING COORDINATES TO DCD FILE " + settings.positions().path() + " AT STEP " + step);
      positions.append(
          settings.positions(),
          step,
          wrapper.positions(state),
          settings.dcdHasCell() ? state.cell() : null);
    }
    if (settings.velocities().due(step)) {
      out.println("WRITING VELOCITIES TO DCD FILE AT STEP " + step);
      velocities.append(
          settings.velocities(), step, scaled(state.velocities(), FileUnits.FS_PER_AKMA), null);
    }
    if (settings.cells().due(step)) {
      appendCell(state);
    }
    if (settings.restarts().due(step)) {
      announce("RESTART", step);
      Path base = settings.restarts().path();
      if (settings.keepsRestarts()) {
        Path numbered = Path.of(base + "." + step);
        save(numbered, state, settings.binaryRestarts());
        writer.forget(FileSettings.stateFiles(numbered));
      } else {
        save(base, state, settings.binaryRestarts());
      }
      out.println("FINISHED WRITING RESTART COORDINATES");
      out.println("FINISHED WRITING RESTART VELOCITIES");
    }
  }

  void output(ScriptStage.Output stage, SystemState reached) {
    SystemState state = renumbered(reached, stage.renumbering());
    announce("OUTPUT", state.step());
    save(settings.folder().resolve(stage.name()), state, settings.binaryOutput());
  }

  private void announce(String kind, int step) {
    for (String part : List.of("EXTENDED SYSTEM", "COORDINATES", "VELOCITIES")) {
      out.println("WRITING " + part + " TO " + kind + " FILE AT STEP " + step);
    }
  }

  private static SystemState renumbered(SystemState state, int renumbering) {
    return new SystemState(
        state.step() + renumbering,
        state.positions(),
        state.velocities(),
        state.cell(),
        state.strainRate());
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
