package dev.chareot.apps.internal.md;

import dev.chareot.apps.internal.md.bonded.BondedReference;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.LennardJonesTable;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.Simulation;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Erf;

/**
 * A reference for the forces of a whole system: a direct sum over every image of every pair, with
 * no patches. With PME it uses the plain Ewald sum, with no grid.
 */
final class AllPairsReference {
  /** Waves are summed until they are damped by e to this power. */
  private static final double LAST_DAMPING = 18;

  final double[] forces;
  double elect;
  double vdw;
  private final MolecularSystem system;
  private final NonbondedSettings settings;
  private final CellLattice lattice;
  private final double[] positions;
  private final double coulomb;

  /** 0 without PME. Any value for which the pairs' part has died away gives the same sum. */
  private final double beta;

  AllPairsReference(Simulation simulation) {
    this.system = simulation.system();
    this.settings = simulation.nonbonded();
    this.lattice = new CellLattice(system.cell());
    this.positions = simulation.positions();
    this.coulomb = 332.0636 / settings.dielectric();
    this.beta = settings.pme() == null ? 0 : 3.8 / settings.cutoff();
    this.forces = BondedReference.of(simulation).forces();
    for (int i = 0; i < system.atoms().count(); i++) {
      for (int j = 0; j < system.atoms().count(); j++) {
        addImages(i, j);
      }
    }
    if (beta > 0) {
      addWaves();
    }
  }

  private void addImages(int i, int j) {
    for (int image = 0; image < 27; image++) {
      int[] cells = {image % 3 - 1, image / 3 % 3 - 1, image / 9 - 1};
      double[] apart = new double[3];
      lattice.minimumImage(positions, 3 * i, positions, 3 * j, apart);
      lattice.translate(apart, 0, cells, 0, 1);
      boolean nearest = Arrays.equals(cells, new int[3]);
      boolean exists =
          IntStream.range(0, 3).allMatch(axis -> cells[axis] == 0 || system.cell().periodic(axis));
      if (exists && !(nearest && i == j)) {
        boolean scaled = nearest && isScaled(i, j);
        addPair(i, j, apart, scaled, !scaled && nearest && system.exclusions().find(i, j) >= 0);
      }
    }
  }

  /** Each pair is met twice: it adds half its energy, and the force on its first atom. */
  private void addPair(int i, int j, double[] apart, boolean scaled, boolean excluded) {
    double r = VectorMath.norm(apart);
    if (r >= settings.cutoff()) {
      return;
    }
    double share = scaled ? settings.scale14() : 1;
    double electShare = excluded ? 0 : share;
    double vdwShare = excluded ? 0 : 1;
    double h = 1e-5;
    double above = elect(i, j, r + h, electShare) + vdwShare * vdw(i, j, r + h, scaled);
    double below = elect(i, j, r - h, electShare) + vdwShare * vdw(i, j, r - h, scaled);
    VectorMath.add(forces, 3 * i, (above - below) / (2 * h * r), apart[0], apart[1], apart[2]);
    elect += elect(i, j, r, electShare) / 2;
    vdw += vdwShare * vdw(i, j, r, scaled) / 2;
  }

  private double elect(int i, int j, double r, double share) {
    double[] charge = system.atoms().charge();
    double plain = coulomb * charge[i] * charge[j] / r;
    if (beta > 0) {
      return plain * (share - Erf.erf(beta * r));
    }
    return plain
        * share
        * (settings.switching() ? Math.pow(1 - Math.pow(r / settings.cutoff(), 2), 2) : 1);
  }

  private double vdw(int i, int j, double r, boolean scaled) {
    LennardJonesTable table = system.lennardJones();
    int pair = table.pair(system.atoms().type()[i], system.atoms().type()[j]);
    double rmin = (scaled ? table.rmin14() : table.rmin())[pair];
    double depth = (scaled ? table.depth14() : table.depth())[pair];
    return depth * (Math.pow(rmin, 12) * power(r, 12) - 2 * Math.pow(rmin, 6) * power(r, 6));
  }

  /** One over a power of r, switched. */
  private double power(double r, int n) {
    double c = settings.cutoff();
    double s = settings.switchDistance();
    if (settings.forceSwitching()) {
      double half = n / 2.0;
      return r <= s
          ? Math.pow(r, -n) - Math.pow(s * c, -half)
          : Math.pow(Math.pow(r, -half) - Math.pow(c, -half), 2) / (1 - Math.pow(s / c, half));
    }
    if (!settings.switching() || r <= s) {
      return Math.pow(r, -n);
    }
    return Math.pow(r, -n)
        * Math.pow(c * c - r * r, 2)
        * (c * c + 2 * r * r - 3 * s * s)
        / Math.pow(c * c - s * s, 3);
  }

  private boolean isScaled(int i, int j) {
    int[] pairs = system.exclusions().scaledPairs();
    return IntStream.range(0, pairs.length).anyMatch(k -> pairs[k] == i && pairs[k ^ 1] == j);
  }

  private void addWaves() {
    double longest = 2 * beta * Math.sqrt(LAST_DAMPING);
    int[] most =
        Arrays.stream(system.cell().length())
            .mapToInt(side -> (int) (longest * side / (2 * Math.PI)))
            .toArray();
    for (int a = -most[0]; a <= most[0]; a++) {
      for (int b = -most[1]; b <= most[1]; b++) {
        for (int c = -most[2]; c <= most[2]; c++) {
          double[] wave = VectorMath.scaled(lattice.reciprocal(0), a);
          wave =
              VectorMath.plus(
                  VectorMath.plus(wave, b, lattice.reciprocal(1)), c, lattice.reciprocal(2));
          wave = VectorMath.scaled(wave, 2 * Math.PI);
          if (VectorMath.norm(wave) > 0 && VectorMath.norm(wave) < longest) {
            addWave(wave);
          }
        }
      }
    }
    double[] charge = system.atoms().charge();
    elect -= coulomb * beta / Math.sqrt(Math.PI) * Arrays.stream(charge).map(q -> q * q).sum();
    elect -=
        coulomb
            * Math.PI
            * Math.pow(Arrays.stream(charge).sum() / beta, 2)
            / (2 * system.cell().volume());
  }

  private void addWave(double[] wave) {
    double squared = VectorMath.dot(wave, wave);
    double weight =
        2
            * Math.PI
            * coulomb
            / system.cell().volume()
            * Math.exp(-squared / (4 * beta * beta))
            / squared;
    double[] charge = system.atoms().charge();
    double[] cos = new double[charge.length];
    double[] sin = new double[charge.length];
    Arrays.setAll(cos, atom -> charge[atom] * Math.cos(VectorMath.dot(wave, positions, 3 * atom)));
    Arrays.setAll(sin, atom -> charge[atom] * Math.sin(VectorMath.dot(wave, positions, 3 * atom)));
    double real = Arrays.stream(cos).sum();
    double imaginary = Arrays.stream(sin).sum();
    elect += weight * (real * real + imaginary * imaginary);
    for (int atom = 0; atom < charge.length; atom++) {
      double size = 2 * weight * (real * sin[atom] - imaginary * cos[atom]);
      VectorMath.add(forces, 3 * atom, size, wave[0], wave[1], wave[2]);
    }
  }
}
