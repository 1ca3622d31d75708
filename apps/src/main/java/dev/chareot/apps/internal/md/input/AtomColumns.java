package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.Config;
import dev.chareot.apps.internal.md.input.config.Setting;
import dev.chareot.apps.internal.md.input.state.Pdb;
import dev.chareot.apps.internal.md.input.structure.Structure;
import dev.chareot.apps.internal.md.input.text.Line;
import dev.chareot.apps.internal.md.system.Anchors;
import dev.chareot.apps.internal.md.system.Cell;
import dev.chareot.apps.internal.md.system.Restraints;
import dev.chareot.apps.internal.md.system.SphericalWall;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the settings that give each atom a value, mostly from a column of a PDB file. */
final class AtomColumns {
  private static final int DEFAULT_EXPONENT = 2;
  private static final int MAX_EXPONENT = 12;

  private final Config config;
  private final InputFiles files;
  private final Structure unit;
  private final Pdb coordinates;
  private final Replication copies;
  private double @Nullable [] damping;

  AtomColumns(
      Config config, InputFiles files, Structure unit, Pdb coordinates, Replication copies) {
    this.config = config;
    this.files = files;
    this.unit = unit;
    this.coordinates = coordinates;
    this.copies = copies;
  }

  Anchors anchors(Cell unitCell) {
    boolean fixes = config.isOn("fixedAtoms");
    for (Setting later : config.changes("fixedAtoms")) {
      if (later.flag() && !fixes) {
        throw later.refuse("can only be switched on again if it was on at the start");
      }
      if (fixes && !later.flag() && !config.isOn("fixedAtomsForces")) {
        throw later.refuse(
            "can only be switched off with 'fixedAtomsForces on' at the start, as in NAMD");
      }
    }
    return new Anchors(
        fixes ? marked(column("fixedAtomsFile", "fixedAtomsCol")) : new int[0],
        config.isOn("fixedAtomsForces"),
        config.isOn("constraints") ? restraints(unitCell) : Restraints.none(),
        config.isOn("sphericalBC") ? walls() : List.of());
  }

  /** Each atom's Langevin friction, in 1/ps. All stages share the array. */
  double[] damping() {
    if (damping == null) {
      damping =
          config.find("langevinDamping").map(this::uniformDamping).orElseGet(this::dampingByAtom);
    }
    return damping;
  }

  private double[] dampingByAtom() {
    if (!config.flag("langevinHydrogen", true)) {
      throw config.required("langevinHydrogen").refuse("needs langevinDamping");
    }
    return notNegative("langevinFile", "langevinCol");
  }

  private double[] uniformDamping(Setting given) {
    if (config.find("langevinFile").or(() -> config.find("langevinCol")).isPresent()) {
      throw given.refuse("cannot be combined with langevinFile or langevinCol");
    }
    double friction = given.notNegative();
    boolean hydrogens = config.flag("langevinHydrogen", true);
    return copies.repeated(
        unit.atoms().stream()
            .mapToDouble(atom -> hydrogens || !atom.hydrogen() ? friction : 0)
            .toArray());
  }

  private Restraints restraints(Cell unitCell) {
    double[] constant = notNegative("consKFile", "consKCol");
    double[] places = copies.positions(pdb("consRef").vectors(), unitCell);
    int[] atoms = marked(constant);
    double[] reference = new double[3 * atoms.length];
    Arrays.setAll(reference, at -> places[3 * atoms[at / 3] + at % 3]);
    return new Restraints(
        atoms,
        Arrays.stream(atoms).mapToDouble(atom -> constant[atom]).toArray(),
        reference,
        exponent("consExp"),
        restrainedAxes());
  }

  private boolean[] restrainedAxes() {
    if (!config.isOn("selectConstraints")) {
      return new boolean[] {true, true, true};
    }
    boolean[] axes = {
      config.isOn("selectConstrX"), config.isOn("selectConstrY"), config.isOn("selectConstrZ")
    };
    if (!axes[0] && !axes[1] && !axes[2]) {
      throw config.required("selectConstraints").refuse("needs selectConstrX, Y or Z");
    }
    return axes;
  }

  private List<SphericalWall> walls() {
    if (copies.count() > 1) {
      throw config.required("sphericalBC").refuse("cannot be combined with --replicate");
    }
    return config.find("sphericalBCr2").isPresent() ? List.of(wall(1), wall(2)) : List.of(wall(1));
  }

  private SphericalWall wall(int number) {
    return new SphericalWall(
        config.neededBy("sphericalBC", "sphericalBCCenter").vector(),
        config.neededBy("sphericalBC", "sphericalBCr" + number).positive(),
        config.neededBy("sphericalBC", "sphericalBCk" + number).real(),
        exponent("sphericalBCexp" + number));
  }

  private int exponent(String keyword) {
    return config
        .find(keyword)
        .map(given -> given.integer(1, MAX_EXPONENT))
        .orElse(DEFAULT_EXPONENT);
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
    Pdb.Column column =
        config.find(columnKeyword).map(AtomColumns::parseColumn).orElse(Pdb.Column.O);
    return copies.repeated(pdb(fileKeyword).column(column));
  }

  private static Pdb.Column parseColumn(Setting given) {
    return Arrays.stream(Pdb.Column.values())
        .filter(column -> column.name().equalsIgnoreCase(given.value()))
        .findFirst()
        .orElseThrow(
            () -> given.refuse("must be X, Y, Z, O or B, not " + Line.quote(given.value())));
  }

  private Pdb pdb(String keyword) {
    return config.find(keyword).map(given -> Pdb.read(files.text(given), unit)).orElse(coordinates);
  }
}
