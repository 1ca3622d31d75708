package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.LennardJonesTable;
import dev.chareot.apps.internal.md.system.MolecularSystem;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.TailCorrection;

/**
 * The van der Waals energy and virial that switching and the cutoff leave out, for atoms that are
 * spread evenly. Both are inversely proportional to the volume.
 *
 * @param energyTimesVolume in kcal Å³/mol
 * @param virialTimesVolume along each axis, in kcal Å³/mol
 */
public record LennardJonesTail(double energyTimesVolume, double virialTimesVolume)
    implements GlobalTerm {
  /** The coefficients of the energy a / r¹² − b / r⁶. */
  private record Coefficients(double a, double b) {}

  /** Integrates what is left out, over all distances. */
  public static LennardJonesTail of(MolecularSystem system, NonbondedSettings settings) {
    Coefficients sum = sumOverPairs(system, settings.tailCorrection() == TailCorrection.ALL_PAIRS);
    double outer = settings.cutoff();
    double inner = settings.switchDistance();
    if (!settings.switching()) {
      double repulsion = 2 * Math.PI * sum.a() / (9 * cube(cube(outer)));
      double attraction = 2 * Math.PI * sum.b() / (3 * cube(outer));
      return new LennardJonesTail(repulsion - attraction, 4 * repulsion - 2 * attraction);
    }
    // What a switch leaves out is continuous, so by parts its virial equals its energy.
    double energy =
        settings.forceSwitching()
            ? ofForceSwitch(sum, inner, outer)
            : ofEnergySwitch(sum, inner, outer);
    return new LennardJonesTail(energy, energy);
  }

  private static double ofEnergySwitch(Coefficients sum, double inner, double outer) {
    double product = inner * outer;
    double squares = inner * inner + outer * outer;
    double repulsion =
        (3 * squares * squares + 9 * squares * product + 5 * product * product)
            / (105 * cube(product) * product * product);
    return 16 * Math.PI * (sum.a() * repulsion - sum.b()) / (3 * cube(inner + outer));
  }

  /** This includes the constant by which the force switch shifts the energy of nearer pairs. */
  private static double ofForceSwitch(Coefficients sum, double inner, double outer) {
    double repulsion = 4 / (9 * cube(inner * outer) * (cube(inner) + cube(outer)));
    double attraction = StrictMath.log(outer / inner) / (cube(outer) - cube(inner));
    return 4 * Math.PI * (sum.a() * repulsion - sum.b() * attraction);
  }

  /**
   * As in NAMD, the mean over the pairs that interact, times the squared number of atoms that
   * interact with their own type. If each atom also pairs with itself, it is the plain sum.
   */
  private static Coefficients sumOverPairs(MolecularSystem system, boolean withSelf) {
    LennardJonesTable table = system.lennardJones();
    double[] atoms = new double[table.types()];
    for (int type : system.atoms().type()) {
      atoms[type]++;
    }
    double a = 0;
    double b = 0;
    double allPairs = 0;
    double sites = 0;
    for (int first = 0; first < atoms.length; first++) {
      for (int second = 0; second < atoms.length; second++) {
        int pair = table.pair(first, second);
        double rmin6 = cube(table.rmin()[pair] * table.rmin()[pair]);
        double strength = table.depth()[pair] * rmin6;
        if (strength != 0) {
          double pairs =
              atoms[first] * (first == second && !withSelf ? atoms[second] - 1 : atoms[second]);
          a += pairs * strength * rmin6;
          b += pairs * 2 * strength;
          allPairs += pairs;
          sites += first == second ? atoms[first] : 0;
        }
      }
    }
    double factor = withSelf || allPairs == 0 ? 1 : sites * sites / allPairs;
    return new Coefficients(factor * a, factor * b);
  }

  private static double cube(double value) {
    return value * value * value;
  }

  @Override
  public void addTo(Observables observables, DynamicsModel dynamics, StageStep stageStep) {
    double volume = dynamics.lattice().cell().scaled(observables.cellScale).volume();
    observables.energySum.addPotential(EnergyTerm.VDW, energyTimesVolume / volume);
    for (int axis = 0; axis < 3; axis++) {
      observables.energySum.addVirial(axis, virialTimesVolume / volume);
    }
  }
}
