package dev.chareot.apps.internal.md.bonded;

import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.Cell;
import dev.chareot.apps.internal.md.system.Energies;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.Simulation;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The energies and forces of every term in a list. */
public record Evaluation(Energies energies, double[] forces) {
  public static Evaluation of(Simulation simulation) {
    return of(simulation.system().bonded(), simulation.system().cell(), simulation.positions());
  }

  static Evaluation of(List<BondedTerms> kinds, Cell cell, double[] positions) {
    Evaluation result = new Evaluation(new Energies(), new double[positions.length]);
    for (BondedTerms terms : kinds) {
      IntStream.Builder work = IntStream.builder();
      for (int at = 0; at < terms.atoms().length; at++) {
        if (at % terms.arity() == 0) {
          work.add(at / terms.arity());
        }
        work.add(3 * terms.atoms()[at]);
      }
      terms.evaluate(
          work.build().toArray(), terms.count(), cell, positions, result.forces, result.energies);
    }
    return result;
  }

  public double total() {
    return Arrays.stream(EnergyTerm.values()).mapToDouble(energies::get).sum();
  }
}
