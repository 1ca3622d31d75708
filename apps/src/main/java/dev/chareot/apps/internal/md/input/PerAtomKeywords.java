package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.ConfigSetting;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.input.state.PdbFile;
import dev.chareot.apps.internal.md.input.structure.PsfAtom;
import dev.chareot.apps.internal.md.input.structure.PsfStructure;
import dev.chareot.apps.internal.md.system.AppliedForce;
import dev.chareot.apps.internal.md.system.ConstantForces;
import dev.chareot.apps.internal.md.system.ElectricFieldForces;
import dev.chareot.apps.internal.md.system.ExternalConstraints;
import dev.chareot.apps.internal.md.system.LonePairs;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.PositionRestraints;
import dev.chareot.apps.internal.md.system.SphericalWall;
import dev.chareot.apps.internal.md.system.SteeringSpring;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the keywords that give each atom a value (fixed atoms, restraints, forces and Langevin
 * friction), mostly from a column of a PDB file, and those of spherical walls.
 */
final class PerAtomKeywords {
  private static final int DEFAULT_EXPONENT = 2;

  private final NamdConfig config;
  private final InputFiles files;
  private final PsfStructure unit;
  private final Supplier<PdbFile> coordinates;
  private final SystemReplication copies;
  private double @Nullable [] damping;
  private double @Nullable [] coupling;

  PerAtomKeywords(
      NamdConfig config,
      InputFiles files,
      PsfStructure unit,
      Supplier<PdbFile> coordinates,
      SystemReplication copies) {
    this.config = config;
    this.files = files;
    this.unit = unit;
    this.coordinates = coordinates;
    this.copies = copies;
  }

  ExternalConstraints externalConstraints(Supplier<PeriodicCell> unitCell) {
    Supplier<int[]> fixed = ifOn("fixedAtoms", this::fixedAtoms, new int[0]);
    Supplier<PositionRestraints> restraints =
        ifOn("constraints", () -> restraints(unitCell.get()), PositionRestraints.none());
    Supplier<List<SphericalWall>> walls = ifOn("sphericalBC", this::walls, List.of());
    Supplier<List<AppliedForce>> constant =
        ifOn("constantForce", () -> List.of(constantForces()), List.of());
    Supplier<List<AppliedForce>> field = ifOn("eFieldOn", () -> List.of(fieldForces()), List.of());
    SteeringSpring spring = config.isOn("SMD") ? steering() : null;
    return new ExternalConstraints(
        fixed.get(),
        config.isOn("fixedAtomsForces"),
        restraints.get(),
        walls.get(),
        Stream.concat(constant.get().stream(), field.get().stream()).toList(),
        spring);
  }

  /** Reads a feature in an attempt of its own. */
  private <T> Supplier<T> ifOn(String feature, Supplier<T> reader, T otherwise) {
    return config.blockers().attempt(() -> config.isOn(feature) ? reader.get() : otherwise);
  }

  /** A lone pair follows its hosts, so its mark counts only if they are all fixed. */
  private int[] fixedAtoms() {
    double[] marks = column("fixedAtomsFile", "fixedAtomsCol");
    int[] members = unit.lonePairs().atoms();
    for (int copy = 0; copy < marks.length; copy += unit.atoms().size()) {
      for (int at = 0; at < members.length; at++) {
        if (marks[members[at]] == 0) {
          marks[copy + members[at - at % LonePairs.ARITY]] = 0;
        }
      }
    }
    return marked(marks);
  }

  private SteeringSpring steering() {
    if (copies.count() > 1) {
      throw config.required("SMD").refuse("cannot be combined with --replicate");
    }
    return SteeringKeywords.read(config, files, unit);
  }

  private ElectricFieldForces fieldForces() {
    boolean normalized = config.isOn("eFieldNormalized");
    if (normalized && copies.count() > 1) {
      throw config.required("eFieldNormalized").refuse("cannot be combined with --replicate");
    }
    double[] charge = copies.repeated(unit.atoms().stream().mapToDouble(PsfAtom::charge).toArray());
    int[] atoms = marked(charge);
    return new ElectricFieldForces(
        atoms, Arrays.stream(atoms).mapToDouble(atom -> charge[atom]).toArray(), normalized);
  }

  /** Each atom's force is its x, y and z in the file, times its occupancy. */
  private ConstantForces constantForces() {
    PdbFile file = PdbFile.read(files.text(config.required("consForceFile")), unit);
    double[] factor = copies.repeated(file.column(PdbFile.Column.O));
    double[] vectors = copies.repeated(file.vectors());
    int[] atoms =
        Arrays.stream(marked(factor))
            .filter(atom -> VectorMath.norm(VectorMath.at(vectors, atom)) > 0)
            .toArray();
    double[] forces = new double[3 * atoms.length];
    Arrays.setAll(forces, at -> factor[atoms[at / 3]] * vectors[3 * atoms[at / 3] + at % 3]);
    return new ConstantForces(atoms, forces);
  }

  /** Each atom's Langevin friction, in 1/ps. All stages share the array. */
  double[] damping() {
    if (damping == null) {
      damping =
          config
              .find("langevinDamping")
              .map(this::uniformDamping)
              .orElseGet(() -> notNegative("langevinFile", "langevinCol"));
    }
    return damping;
  }

  /**
   * Each atom's coefficient of temperature coupling, in 1/ps. As in NAMD, it is the friction in a
   * job that starts with Langevin dynamics. All stages share the array.
   */
  double[] coupling() {
    if (coupling == null) {
      coupling = config.isOn("langevin") ? damping() : notNegative("tCoupleFile", "tCoupleCol");
    }
    return coupling;
  }

  private double[] uniformDamping(ConfigSetting given) {
    double friction = given.real();
    boolean hydrogens = config.flag("langevinHydrogen", true);
    return copies.repeated(
        unit.atoms().stream()
            .mapToDouble(atom -> hydrogens || !atom.hydrogen() ? friction : 0)
            .toArray());
  }

  private PositionRestraints restraints(PeriodicCell unitCell) {
    double[] constant = notNegative("consKFile", "consKCol");
    double[] places = copies.positions(pdb("consRef").vectors(), unitCell);
    int[] atoms = marked(constant);
    double[] reference = new double[3 * atoms.length];
    Arrays.setAll(reference, at -> places[3 * atoms[at / 3] + at % 3]);
    return new PositionRestraints(
        atoms,
        Arrays.stream(atoms).mapToDouble(atom -> constant[atom]).toArray(),
        reference,
        config.integer("consExp", DEFAULT_EXPONENT),
        restrainedAxes());
  }

  private boolean[] restrainedAxes() {
    if (!config.isOn("selectConstraints")) {
      return new boolean[] {true, true, true};
    }
    return new boolean[] {
      config.isOn("selectConstrX"), config.isOn("selectConstrY"), config.isOn("selectConstrZ")
    };
  }

  private List<SphericalWall> walls() {
    if (copies.count() > 1) {
      throw config.required("sphericalBC").refuse("cannot be combined with --replicate");
    }
    return config.find("sphericalBCr2").isPresent() ? List.of(wall(1), wall(2)) : List.of(wall(1));
  }

  private SphericalWall wall(int number) {
    return new SphericalWall(
        config.required("sphericalBCCenter").vector(),
        config.required("sphericalBCr" + number).real(),
        config.required("sphericalBCk" + number).real(),
        config.integer("sphericalBCexp" + number, DEFAULT_EXPONENT));
  }

  private static int[] marked(double[] values) {
    return IntStream.range(0, values.length).filter(atom -> values[atom] != 0).toArray();
  }

  private double[] notNegative(String fileKeyword, String columnKeyword) {
    double[] values = column(fileKeyword, columnKeyword);
    for (int atom = 0; atom < unit.atoms().size(); atom++) {
      if (values[atom] < 0) {
        throw pdb(fileKeyword)
            .records()
            .get(atom)
            .refuse("the value in " + columnKeyword + " must not be negative");
      }
    }
    return values;
  }

  private double[] column(String fileKeyword, String columnKeyword) {
    PdbFile.Column column =
        config.find(columnKeyword).map(PerAtomKeywords::parseColumn).orElse(PdbFile.Column.O);
    return copies.repeated(pdb(fileKeyword).column(column));
  }

  private static PdbFile.Column parseColumn(ConfigSetting given) {
    return PdbFile.Column.valueOf(given.value().toUpperCase(Locale.ROOT));
  }

  private PdbFile pdb(String keyword) {
    return config
        .find(keyword)
        .map(given -> PdbFile.read(files.text(given), unit))
        .orElseGet(coordinates);
  }
}
