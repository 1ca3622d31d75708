package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.md.bonded.Evaluation;
import dev.chareot.apps.internal.md.system.Cell;
import dev.chareot.apps.internal.md.system.Exclusions;
import dev.chareot.apps.internal.md.system.LennardJones;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.Simulation;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The forces of a whole system by a sum over every image of every pair, with no patches. */
final class AllPairs {
  final double[] forces;
  double elect;
  double vdw;

  private final MolecularSystem system;
  private final NonbondedSettings settings;

  AllPairs(Simulation simulation) {
    this.system = simulation.system();
    this.settings = simulation.nonbonded();
    this.forces = Evaluation.of(simulation).forces();
    for (int i = 0; i < system.atoms().count(); i++) {
      for (int j = 0; j < system.atoms().count(); j++) {
        addImages(i, j, simulation.positions());
      }
    }
  }

  private void addImages(int i, int j, double[] positions) {
    Cell cell = system.cell();
    for (int image = 0; image < 27; image++) {
      int[] cells = {image % 3 - 1, image / 3 % 3 - 1, image / 9 - 1};
      double[] apart = new double[3];
      boolean exists = true;
      for (int axis = 0; axis < 3; axis++) {
        exists &= cells[axis] == 0 || cell.periodic(axis);
        apart[axis] =
            cell.nearestImage(positions[3 * j + axis] - positions[3 * i + axis], axis)
                + cells[axis] * cell.length()[axis];
      }
      boolean nearest = Arrays.equals(cells, new int[3]);
      boolean scaled = nearest && isScaled(i, j);
      if (exists && (scaled || !nearest || (i != j && !isExcluded(i, j)))) {
        addPair(i, j, apart, scaled);
      }
    }
  }

  /** Each pair is met twice: it adds half its energy, and the force on its first atom. */
  private void addPair(int i, int j, double[] apart, boolean scaled) {
    double r = Math.sqrt(Arrays.stream(apart).map(d -> d * d).sum());
    if (r >= settings.cutoff()) {
      return;
    }
    double h = 1e-6;
    double above = elect(i, j, r + h, scaled) + vdw(i, j, r + h, scaled);
    double below = elect(i, j, r - h, scaled) + vdw(i, j, r - h, scaled);
    for (int axis = 0; axis < 3; axis++) {
      forces[3 * i + axis] += (above - below) / (2 * h) * apart[axis] / r;
    }
    elect += elect(i, j, r, scaled) / 2;
    vdw += vdw(i, j, r, scaled) / 2;
  }

  private double elect(int i, int j, double r, boolean scaled) {
    double[] charge = system.atoms().charge();
    double shift = settings.switching() ? Math.pow(1 - Math.pow(r / settings.cutoff(), 2), 2) : 1;
    double scale = (scaled ? settings.scale14() : 1) / settings.dielectric();
    return 332.0636 * scale * charge[i] * charge[j] / r * shift;
  }

  private double vdw(int i, int j, double r, boolean scaled) {
    LennardJones table = system.lennardJones();
    int pair = table.pair(system.atoms().type()[i], system.atoms().type()[j]);
    double ratio = (scaled ? table.rmin14() : table.rmin())[pair] / r;
    double energy =
        (scaled ? table.depth14() : table.depth())[pair]
            * (Math.pow(ratio, 12) - 2 * Math.pow(ratio, 6));
    if (!settings.switching() || r <= settings.switchDistance()) {
      return energy;
    }
    double c2 = Math.pow(settings.cutoff(), 2);
    double s2 = Math.pow(settings.switchDistance(), 2);
    return energy * Math.pow(c2 - r * r, 2) * (c2 + 2 * r * r - 3 * s2) / Math.pow(c2 - s2, 3);
  }

  private boolean isExcluded(int i, int j) {
    Exclusions exclusions = system.exclusions();
    return Arrays.stream(exclusions.partners(), exclusions.start()[i], exclusions.start()[i + 1])
        .anyMatch(partner -> partner == j);
  }

  private boolean isScaled(int i, int j) {
    int[] pairs = system.exclusions().scaledPairs();
    return IntStream.range(0, pairs.length).anyMatch(k -> pairs[k] == i && pairs[k ^ 1] == j);
  }
}
