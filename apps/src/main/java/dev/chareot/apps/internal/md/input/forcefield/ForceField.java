package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.bonded.AnglePotential;
import dev.chareot.apps.internal.md.bonded.HarmonicPotential;
import dev.chareot.apps.internal.md.input.forcefield.ParameterTable.Wildcards;
import dev.chareot.apps.internal.md.input.structure.PsfStructure;
import dev.chareot.apps.internal.md.input.text.Blockers;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Everything that a job's parameter files define. Type names are in upper case. */
public final class ForceField {
  /** A MASS record: the meaning of a type number in a PSF. */
  record NumberedType(String number, String name, double mass) {}

  /** A CMAP table, with ψ changing fastest. */
  record CmapGrid(int size, double[] energies) {}

  final ParameterTable<HarmonicPotential> bonds;
  final ParameterTable<AnglePotential> angles;
  final ParameterTable<TorsionPotential> dihedrals;
  final ParameterTable<TorsionPotential> impropers;
  final ParameterTable<CmapGrid> cmapGrids;
  final ParameterTable<LennardJonesParameters> lennardJones;
  final ParameterTable<LennardJonesParameters> nbfix;
  final List<NumberedType> numberedTypes = new ArrayList<>();
  final Consumer<String> warnings;

  private final Blockers blockers;
  private boolean lacksAny;
  private final List<String> sources = new ArrayList<>();
  private final List<UnterminatedFile> unterminated = new ArrayList<>();

  /** Starts with no parameters. Those that a structure then lacks go to {@code blockers}. */
  public ForceField(Consumer<String> warnings, Blockers blockers) {
    this.warnings = warnings;
    this.blockers = blockers;
    this.bonds = new ParameterTable<>("bond", Wildcards.NONE, warnings);
    this.angles = new ParameterTable<>("angle", Wildcards.NONE, warnings);
    this.dihedrals = new ParameterTable<>("dihedral", Wildcards.WHOLE_TYPES, warnings);
    this.impropers = new ParameterTable<>("improper", Wildcards.WHOLE_TYPES, warnings);
    this.cmapGrids = new ParameterTable<>("CMAP", Wildcards.WHOLE_TYPES, warnings);
    this.lennardJones = new ParameterTable<>("NONBONDED", Wildcards.ENDINGS, warnings);
    this.nbfix = new ParameterTable<>("NBFIX", Wildcards.NONE, warnings);
  }

  /** Adds a parameter or stream file. Its entries replace earlier ones for the same types. */
  public void read(TextFile file) {
    new ParameterReader(file, this).read().ifPresent(unterminated::add);
    sources.add(file.name());
  }

  /** Adds a parameter file in X-PLOR's format, as {@link #read} does one in CHARMM's. */
  public void readXplor(TextFile file) {
    new XplorParameterReader(file, this).read();
    sources.add(file.name());
  }

  /**
   * Refuses a file with no END, if the lines that it may have lost could matter to the structure.
   */
  void checkUnterminatedFiles(Set<String> usedTypes, Predicate<String> isWater) {
    unterminated.forEach(file -> file.check(usedTypes, isWater, warnings));
  }

  /** Lists parameters that an atom needs. Only the first such blocker names all the files. */
  void lacks(PsfStructure structure, int atom, String what) {
    blockers.add(structure.refuse(atom, "no " + what + (lacksAny ? "" : ", in " + sources())));
    lacksAny = true;
  }

  /** The files read, for messages. */
  String sources() {
    return String.join(", ", sources);
  }

  /** The rest length of a bond between two named types, or 0 if the files have none. */
  public double bondLength(String first, String second) {
    HarmonicPotential bond = bonds.lookUp(List.of(first, second));
    return bond == null ? 0 : bond.equilibrium();
  }
}
