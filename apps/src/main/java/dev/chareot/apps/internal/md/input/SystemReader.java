package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.bonded.HarmonicBonds;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.input.config.RunKeywords;
import dev.chareot.apps.internal.md.input.forcefield.AtomTypes;
import dev.chareot.apps.internal.md.input.forcefield.ForceField;
import dev.chareot.apps.internal.md.input.forcefield.TermMatcher;
import dev.chareot.apps.internal.md.input.state.PdbFile;
import dev.chareot.apps.internal.md.input.structure.BondGraph;
import dev.chareot.apps.internal.md.input.structure.PsfReader;
import dev.chareot.apps.internal.md.input.structure.PsfStructure;
import dev.chareot.apps.internal.md.input.text.Blockers;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads a job's structure, parameters and coordinates, each in an attempt of its own. */
final class SystemReader {
  private final NamdConfig config;
  private final InputFiles files;
  private final SystemReplication copies;
  private final InitialStateReader start;
  private final Consumer<String> warnings;
  private final Blockers blockers;
  private final Supplier<PsfStructure> listed;
  private final Supplier<PsfStructure> unit;
  private final Supplier<ForceField> forceField;
  private final Supplier<PdbFile> coordinates;
  private final Supplier<double[]> positions;
  private final Supplier<PerAtomKeywords> columns;

  SystemReader(
      NamdConfig config,
      InputFiles files,
      SystemReplication copies,
      InitialStateReader start,
      Consumer<String> warnings) {
    this.config = config;
    this.files = files;
    this.copies = copies;
    this.start = start;
    this.warnings = warnings;
    this.blockers = config.blockers();
    this.listed = blockers.attempt(() -> PsfReader.read(files.text(config.required("structure"))));
    this.forceField = blockers.attempt(this::readForceField);
    this.unit = blockers.attempt(() -> LonePairKeywords.resolve(config, listed, forceField));
    this.coordinates = blockers.attempt(this::readCoordinates);
    this.positions = blockers.attempt(this::readPositions);
    this.columns =
        blockers.attempt(() -> new PerAtomKeywords(config, files, unit.get(), coordinates, copies));
  }

  /** The structure before replication. */
  PsfStructure unit() {
    return unit.get();
  }

  /** The positions before replication. */
  double[] positions() {
    return positions.get();
  }

  List<String> pdbRecords() {
    return coordinates.get().inColumns(unit.get());
  }

  PerAtomKeywords columns() {
    return columns.get();
  }

  private PdbFile readCoordinates() {
    PdbFile file = PdbFile.read(files.text(config.required("coordinates")), listed.get());
    file.warnOfOtherNames(listed.get(), warnings);
    return file;
  }

  private double[] readPositions() {
    double[] given = start.positions(listed.get(), coordinates);
    return LonePairKeywords.placed(unit(), given, start.unitCell());
  }

  private ForceField readForceField() {
    boolean charmm = !config.isOn("paraTypeXplor") && config.isOn("paraTypeCharmm");
    ForceField read = new ForceField(warnings, blockers);
    config.readEach(
        "parameters",
        given -> {
          TextFile file = files.text(given);
          if (charmm) {
            read.read(file);
          } else {
            read.readXplor(file);
          }
          return file.name();
        });
    return read;
  }

  MolecularSystem system(Supplier<NonbondedSettings> nonbonded, Supplier<PeriodicCell> cell) {
    Supplier<List<ExtraBondLine>> extraLines =
        blockers.attempt(
            () -> ExtraBondKeywords.read(config, files, listed.get().atoms().size(), warnings));
    Supplier<List<BondedTerms>> extra =
        blockers.attempt(
            () ->
                new ExtraBondKeywords(copies, positions.get(), start.unitCell())
                    .terms(extraLines.get(), config, nonbonded.get(), warnings));
    Supplier<ExternalConstraints> external =
        blockers.attempt(() -> columns().externalConstraints(start::unitCell));
    PsfStructure structure =
        copies.count() == 1 ? unit() : copies.structure(unit(), positions(), start.unitCell());
    int before = blockers.count();
    AtomTypes types = new AtomTypes(structure, forceField.get());
    TermMatcher matcher = new TermMatcher(structure, forceField.get(), types);
    HarmonicBonds bonds = matcher.bonds();
    List<BondedTerms> bonded = new ArrayList<>(List.of(bonds));
    bonded.addAll(matcher.anglesAndTorsions());
    if (blockers.count() > before) {
      throw new Blockers.Skipped();
    }
    BondGraph graph = new BondGraph(structure, bonds.atoms());
    bonded.addAll(extra.get());
    bonded.removeIf(terms -> terms.count() == 0);
    return new MolecularSystem(
        types.atoms(),
        List.copyOf(bonded),
        graph.exclusions(RunKeywords.exclusionPolicy(config)),
        types.lennardJones(config.isOn("vdwGeometricSigma")),
        graph.groupLeaders(),
        structure.lonePairs(),
        cell.get(),
        external.get());
  }
}
