package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.ConfigSetting;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.input.state.PdbFile;
import dev.chareot.apps.internal.md.input.structure.PsfStructure;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.SteeringSpring;
import dev.chareot.apps.internal.md.system.SystemState;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads {@code SMD} and its details. */
final class SteeringKeywords {
  /** In kcal/mol. */
  private static final double NOTICEABLE_ENERGY = 1;

  private SteeringKeywords() {}

  /** The spring starts at the centre of mass that the marked atoms have in its own file. */
  static SteeringSpring read(NamdConfig config, InputFiles files, PsfStructure structure) {
    ConfigSetting given = config.required("SMDFile");
    PdbFile file = PdbFile.read(files.text(given), structure);
    double[] marks = file.column(PdbFile.Column.O);
    int[] atoms = IntStream.range(0, marks.length).filter(atom -> marks[atom] != 0).toArray();
    double[] mass =
        Arrays.stream(atoms).mapToDouble(atom -> structure.atoms().get(atom).mass()).toArray();
    double total = Arrays.stream(mass).sum();
    if (total == 0) {
      throw given.refuse("marks no atom: every occupancy is 0, or is a lone pair's");
    }
    double[] shares = Arrays.stream(mass).map(own -> own / total).toArray();
    double[] direction = config.required("SMDDir").vector();
    return new SteeringSpring(
        atoms,
        shares,
        centre(atoms, shares, file.vectors()),
        VectorMath.scaled(direction, 1 / VectorMath.norm(direction)),
        config.required("SMDVel").real(),
        config.required("SMDk").real(),
        config.real("SMDk2", 0),
        config.integer("SMDOutputFreq", 1));
  }

  /** Warns if the spring would start slacker from the group's image that is nearest its point. */
  static void warnIfWrapped(MolecularSystem system, SystemState start, Consumer<String> warnings) {
    if (!(system.externalConstraints().groupForce() instanceof SteeringSpring spring)) {
      return;
    }
    double[] centre = centre(spring.atoms(), spring.shares(), start.positions());
    double[] point =
        VectorMath.plus(spring.start(), spring.speed() * start.step(), spring.direction());
    double[] apart = new double[3];
    new CellLattice(start.cell()).minimumImage(point, 0, centre, 0, apart);
    double energy = spring.evaluate(start.step(), centre).energy();
    double nearest = spring.evaluate(start.step(), VectorMath.plus(point, 1, apart)).energy();
    if (energy - nearest > NOTICEABLE_ENERGY) {
      warnings.accept(
          String.format(
              Locale.ROOT,
              "the SMD atoms start in another periodic image than their spring's point, which gives"
                  + " the spring %.0f kcal/mol instead of %.0f. If wrapAll or wrapWater moved them in"
                  + " an earlier job, move SMDFile's atoms by the same cell vectors; else check"
                  + " firsttimestep",
              energy,
              nearest));
    }
  }

  private static double[] centre(int[] atoms, double[] shares, double[] positions) {
    double[] centre = new double[3];
    for (int member = 0; member < atoms.length; member++) {
      centre = VectorMath.plus(centre, shares[member], VectorMath.at(positions, atoms[member]));
    }
    return centre;
  }
}
