package dev.chareot.apps.internal.md.system;

import java.util.function.UnaryOperator;

/** The thermostat of a stage, if it has one. */
public sealed interface Thermostat {
  /** The same thermostat, with each of its arrays of values for atoms exchanged for another. */
  default Thermostat mapArrays(UnaryOperator<double[]> mapping) {
    return this;
  }

  /** No thermostat, so that the energy is conserved. */
  record None() implements Thermostat {}

  /**
   * Langevin dynamics: friction and random forces.
   *
   * @param dampingPerPs each atom's friction coefficient; 0 for an atom that is not coupled
   */
  record Langevin(double kelvin, double[] dampingPerPs) implements Thermostat {
    @Override
    public Langevin mapArrays(UnaryOperator<double[]> mapping) {
      return new Langevin(kelvin, mapping.apply(dampingPerPs));
    }
  }

  /**
   * Velocity rescaling, by the ratio of the target temperature to the mean since the last
   * rescaling.
   */
  record Rescale(int every, double kelvin) implements Thermostat {}

  /**
   * Stochastic velocity rescaling.
   *
   * @param periodPs the time in which the kinetic energy relaxes
   */
  record StochasticRescale(int every, double kelvin, double periodPs) implements Thermostat {}

  /**
   * Berendsen's weak coupling: a friction whose sign follows the temperature's error.
   *
   * @param couplingPerPs each atom's coefficient; 0 for an atom that is not coupled
   */
  record WeakCoupling(double kelvin, double[] couplingPerPs) implements Thermostat {
    @Override
    public WeakCoupling mapArrays(UnaryOperator<double[]> mapping) {
      return new WeakCoupling(kelvin, mapping.apply(couplingPerPs));
    }
  }

  /** Langevin dynamics and weak coupling together. */
  record CoupledLangevin(Langevin bath, WeakCoupling coupling) implements Thermostat {
    @Override
    public CoupledLangevin mapArrays(UnaryOperator<double[]> mapping) {
      return new CoupledLangevin(bath.mapArrays(mapping), coupling.mapArrays(mapping));
    }
  }
}
