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
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads the initial positions, velocities and cell, which may come from an earlier job's restart
 * files.
 */
final class InitialStateReader {

  private final NamdConfig config;
  private final InputFiles files;
  private final SystemReplication copies;
  private final Supplier<Optional<XscFile>> xsc;
  private final Supplier<PeriodicCell> unitCell;

  InitialStateReader(
      NamdConfig config, InputFiles files, SystemReplication copies, Consumer<String> warnings) {
    this.config = config;
    this.files = files;
    this.copies = copies;
    this.xsc =
        config
            .blockers()
            .attempt(() -> config.find("extendedSystem").map(files::text).map(XscFile::read));
    this.unitCell = config.blockers().attempt(() -> readCell(warnings));
  }

  private PeriodicCell readCell(Consumer<String> warnings) {
    double cutoff = config.blockers().attempt(() -> config.required("cutoff").real()).orElse(0.0);
    if (xsc.get().isPresent()
        && Stream.of("cellBasisVector1", "cellBasisVector2", "cellBasisVector3", "cellOrigin")
            .anyMatch(keyword -> config.find(keyword).isPresent())) {
      warnings.accept("extendedSystem replaces the cellBasisVector and cellOrigin keywords");
    }
    return xsc.get()
        .map(row -> CellBuilder.fromXsc(row, cutoff))
        .orElseGet(() -> CellBuilder.fromKeywords(config, cutoff));
  }

  /** The cell before replication. */
  PeriodicCell unitCell() {
    return unitCell.get();
  }

  /** The positions before replication. */
  double[] positions(PsfStructure unit, Supplier<PdbFile> coordinates) {
    return config
        .find("binCoordinates")
        .map(given -> files.binary(given, unit))
        .orElseGet(() -> coordinates.get().vectors());
  }

  /** The velocities before replication, if a file gives them. */
  Optional<double[]> velocities(PsfStructure unit) {
    return config
        .find("binVelocities")
        .map(given -> InitialVelocities.ofBinary(files.binary(given, unit)))
        .or(
            () ->
                config
                    .find("velocities")
                    .map(given -> InitialVelocities.of(PdbFile.read(files.text(given), unit))));
  }

  SystemState state(
      double[] unitPositions,
      Optional<double[]> unitVelocities,
      MolecularSystem system,
      DynamicsSettings dynamics) {
    double[] mass = system.atoms().mass();
    double[] velocities =
        unitVelocities
            .map(copies::repeated)
            .orElseGet(
                () ->
                    InitialVelocities.maxwell(
                        mass, config.real("temperature", 0), dynamics.seed()));
    double[] strainRate =
        xsc.get()
            .map(row -> row.vector("s"))
            .or(() -> config.find("strainRate").map(ConfigSetting::vector))
            .orElse(new double[3]);
    if (dynamics.removeDrift()) {
      InitialVelocities.removeDrift(mass, velocities);
    }
    for (int site : system.lonePairs().sites()) {
      Arrays.fill(velocities, 3 * site, 3 * site + 3, 0);
    }
    return new SystemState(
        RunKeywords.firstStep(config),
        copies.positions(unitPositions, unitCell()),
        velocities,
        system.cell(),
        strainRate);
  }
}
