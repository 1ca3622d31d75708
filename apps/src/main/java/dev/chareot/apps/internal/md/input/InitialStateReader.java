package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.ConfigSetting;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.input.config.RunKeywords;
import dev.chareot.apps.internal.md.input.state.CellBuilder;
import dev.chareot.apps.internal.md.input.state.InitialVelocities;
import dev.chareot.apps.internal.md.input.state.PdbFile;
import dev.chareot.apps.internal.md.input.state.XscFile;
import dev.chareot.apps.internal.md.input.structure.PsfStructure;
import dev.chareot.apps.internal.md.system.DynamicsSettings;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.SystemState;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads the initial positions, velocities and cell, which may come from an earlier job's restart
 * files.
 */
final class InitialStateReader {
  private static final List<String> VELOCITY_SOURCES =
      List.of("temperature", "velocities", "binVelocities");

  private final NamdConfig config;
  private final InputFiles files;
  private final SystemReplication copies;
  private final PeriodicCell unitCell;
  private final double[] strainRate;

  InitialStateReader(
      NamdConfig config, InputFiles files, SystemReplication copies, Consumer<String> warnings) {
    this.config = config;
    this.files = files;
    this.copies = copies;
    requireOneSourceOfVelocities();
    double cutoff = config.required("cutoff").positive();
    Optional<XscFile> xsc = config.find("extendedSystem").map(files::text).map(XscFile::read);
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
            .or(() -> config.find("strainRate").map(ConfigSetting::vector))
            .orElse(new double[3]);
  }

  private void requireOneSourceOfVelocities() {
    List<ConfigSetting> given =
        VELOCITY_SOURCES.stream().flatMap(keyword -> config.find(keyword).stream()).toList();
    if (given.size() > 1) {
      throw given.get(0).refuse("and " + given.get(1).keyword() + " cannot both be given");
    }
    if (given.isEmpty() && !config.isOn("minimization")) {
      throw config.refuse("one of temperature, velocities and binVelocities is required");
    }
  }

  /** The cell before replication. */
  PeriodicCell unitCell() {
    return unitCell;
  }

  /** The positions before replication. */
  double[] positions(PsfStructure unit, PdbFile coordinates) {
    return config
        .find("binCoordinates")
        .map(given -> files.binary(given, unit))
        .orElse(coordinates.vectors());
  }

  SystemState state(
      PsfStructure unit,
      double[] unitPositions,
      MolecularSystem system,
      DynamicsSettings dynamics) {
    double[] mass = system.atoms().mass();
    double[] velocities =
        config
            .find("binVelocities")
            .map(given -> InitialVelocities.ofBinary(files.binary(given, unit)))
            .or(
                () ->
                    config
                        .find("velocities")
                        .map(given -> InitialVelocities.of(PdbFile.read(files.text(given), unit))))
            .map(copies::repeated)
            .orElseGet(
                () ->
                    InitialVelocities.maxwell(
                        mass,
                        config.find("temperature").map(ConfigSetting::notNegative).orElse(0.0),
                        dynamics.seed()));
    if (dynamics.removeDrift()) {
      InitialVelocities.removeDrift(mass, velocities);
    }
    for (int site : system.lonePairs().sites()) {
      Arrays.fill(velocities, 3 * site, 3 * site + 3, 0);
    }
    return new SystemState(
        RunKeywords.firstStep(config),
        copies.positions(unitPositions, unitCell),
        velocities,
        system.cell(),
        strainRate);
  }
}
