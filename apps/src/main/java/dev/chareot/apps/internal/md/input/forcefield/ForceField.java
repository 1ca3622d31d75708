package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.bonded.Bend;
import dev.chareot.apps.internal.md.bonded.Spring;
import dev.chareot.apps.internal.md.input.forcefield.TypeTable.Wildcards;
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
  record Grid(int size, double[] energies) {}

  final TypeTable<Spring> bonds;
  final TypeTable<Bend> angles;
  final TypeTable<TorsionPotential> dihedrals;
  final TypeTable<TorsionPotential> impropers;
  final TypeTable<Grid> grids;
  final TypeTable<Well> wells;
  final TypeTable<Well> fixedWells;
  final List<NumberedType> numberedTypes = new ArrayList<>();
  final Consumer<String> warnings;

  private final List<String> sources = new ArrayList<>();
  private final List<UnclosedFile> unclosed = new ArrayList<>();

  public ForceField(Consumer<String> warnings) {
    this.warnings = warnings;
    this.bonds = new TypeTable<>("bond", Wildcards.NONE, warnings);
    this.angles = new TypeTable<>("angle", Wildcards.NONE, warnings);
    this.dihedrals = new TypeTable<>("dihedral", Wildcards.WHOLE_TYPES, warnings);
    this.impropers = new TypeTable<>("improper", Wildcards.WHOLE_TYPES, warnings);
    this.grids = new TypeTable<>("CMAP", Wildcards.WHOLE_TYPES, warnings);
    this.wells = new TypeTable<>("NONBONDED", Wildcards.ENDINGS, warnings);
    this.fixedWells = new TypeTable<>("NBFIX", Wildcards.NONE, warnings);
  }

  /** Adds a parameter or stream file. Its entries replace earlier ones for the same types. */
  public void read(TextFile file) {
    new ParameterReader(file, this).read().ifPresent(unclosed::add);
    sources.add(file.name());
  }

  /** Refuses a file with no END, if what it may have lost could matter to a structure. */
  void checkUnclosedFiles(Set<String> usedTypes, Predicate<String> isWater) {
    unclosed.forEach(file -> file.check(usedTypes, isWater, warnings));
  }

  /** The files read, for messages. */
  String sources() {
    return String.join(", ", sources);
  }
}
