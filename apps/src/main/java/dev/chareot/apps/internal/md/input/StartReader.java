package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.Config;
import dev.chareot.apps.internal.md.input.config.RunSettings;
import dev.chareot.apps.internal.md.input.config.Setting;
import dev.chareot.apps.internal.md.input.state.CellBuilder;
import dev.chareot.apps.internal.md.input.state.Pdb;
import dev.chareot.apps.internal.md.input.state.Velocities;
import dev.chareot.apps.internal.md.input.state.Xsc;
import dev.chareot.apps.internal.md.input.structure.Structure;
import dev.chareot.apps.internal.md.system.Cell;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.State;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads the state that a job starts from, which an earlier job may have left. */
final class StartReader {
  private static final List<String> VELOCITY_SOURCES =
      List.of("temperature", "velocities", "binVelocities");

  private final Config config;
  private final InputFiles files;
  private final Replication copies;
  private final Cell unitCell;
  private final double[] strainRate;

  StartReader(Config config, InputFiles files, Replication copies, Consumer<String> warnings) {
    this.config = config;
    this.files = files;
    this.copies = copies;
    requireOneSourceOfVelocities();
    double cutoff = config.required("cutoff").positive();
    Optional<Xsc> xsc = config.find("extendedSystem").map(files::text).map(Xsc::read);
    if (xsc.isPresent()
        && Stream.of("cellBasisVector1", "cellBasisVector2", "cellBasisVector3", "cellOrigin")
            .anyMatch(keyword -> config.find(keyword).isPresent())) {
      warnings.accept("extendedSystem replaces the cellBasisVector and cellOrigin keywords");
    }
    this.unitCell =
        xsc.map(row -> CellBuilder.fromXsc(row, cutoff))
            .orElseGet(() -> CellBuilder.fromKeywords(config, cutoff));
    this.strainRate =
        xsc.map(row -> row.vector("s"))
            .or(() -> config.find("strainRate").map(Setting::vector))
            .orElse(new double[3]);
  }

  private void requireOneSourceOfVelocities() {
    List<Setting> given =
        VELOCITY_SOURCES.stream().flatMap(keyword -> config.find(keyword).stream()).toList();
    if (given.size() > 1) {
      throw given.get(0).refuse("and " + given.get(1).keyword() + " cannot both be given");
    }
    if (given.isEmpty() && !config.isOn("minimization")) {
      throw config.refuse("one of temperature, velocities and binVelocities is required");
    }
  }

  /** The cell before replication. */
  Cell unitCell() {
    return unitCell;
  }

  /** The positions before replication. */
  double[] positions(Structure unit, Pdb coordinates) {
    return config
        .find("binCoordinates")
        .map(given -> files.binary(given, unit))
        .orElse(coordinates.vectors());
  }

  State state(
      Structure unit, double[] unitPositions, MolecularSystem system, DynamicsSettings dynamics) {
    double[] mass = system.atoms().mass();
    double[] velocities =
        config
            .find("binVelocities")
            .map(given -> Velocities.ofBinary(files.binary(given, unit)))
            .or(
                () ->
                    config
                        .find("velocities")
                        .map(given -> Velocities.of(Pdb.read(files.text(given), unit))))
            .map(copies::repeated)
            .orElseGet(
                () ->
                    Velocities.maxwell(
                        mass,
                        config.find("temperature").map(Setting::notNegative).orElse(0.0),
                        dynamics.seed()));
    if (dynamics.removeDrift()) {
      Velocities.removeDrift(mass, velocities);
    }
    return new State(
        RunSettings.firstStep(config),
        copies.positions(unitPositions, unitCell),
        velocities,
        system.cell(),
        strainRate);
  }
}
