package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.ComputePlanner;
import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.ForceWork;
import dev.chareot.apps.internal.md.forces.Forces;
import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.Energies;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates a compute's bonded terms on a compact copy of just the atoms that they use. */
final class BondedWork implements ForceWork {
  private final Model model;
  private final ComputeSpec.Bonded spec;
  private final Energies energies = new Energies();
  private @Nullable BondedList list;
  private double[] positions = {};
  private double[] forces = {};

  BondedWork(Model model, ComputeSpec.Bonded spec) {
    this.model = model;
    this.spec = spec;
  }

  @Override
  public double evaluate(int step, List<Snapshot> inputs, boolean withEnergies, Sink sink) {
    if (list == null || list.firstStep() != inputs.get(0).firstStep()) {
      list = BondedListBuilder.build(model, spec, inputs);
      positions = new double[3 * list.slots().length];
      forces = new double[positions.length];
    }
    gatherPositions(list, inputs);
    Arrays.fill(forces, 0);
    energies.clear();
    int terms = 0;
    for (int kind = 0; kind < list.rows().length; kind++) {
      BondedTerms ofKind = model.terms().kinds().get(kind);
      int rows = list.rows()[kind].length / (1 + ofKind.arity());
      if (rows > 0) {
        ofKind.evaluate(
            list.rows()[kind], rows, model.system().cell(), positions, forces, energies);
        terms += rows;
      }
    }
    for (int input = 0; input < inputs.size(); input++) {
      sink.accept(input, new Share(list, input, inputs.get(input), terms));
    }
    return (double) ComputePlanner.PAIRS_PER_TERM * terms;
  }

  private void gatherPositions(BondedList used, List<Snapshot> inputs) {
    for (int input = 0; input < inputs.size(); input++) {
      double[] source = inputs.get(input).positions();
      for (int atom = used.starts()[input]; atom < used.starts()[input + 1]; atom++) {
        int from = 3 * used.slots()[atom];
        positions[3 * atom] = source[from];
        positions[3 * atom + 1] = source[from + 1];
        positions[3 * atom + 2] = source[from + 2];
      }
    }
  }

  /** The forces on one input. The first also carries the energies and the count of terms. */
  private final class Share implements Forces {
    private final BondedList used;
    private final int input;
    private final Snapshot patch;
    private final int terms;

    Share(BondedList used, int input, Snapshot patch, int terms) {
      this.used = used;
      this.input = input;
      this.patch = patch;
      this.terms = terms;
    }

    @Override
    public ForceSum emptySum() {
      return patch.emptySum();
    }

    @Override
    public void addTo(ForceSum sum) {
      for (int atom = used.starts()[input]; atom < used.starts()[input + 1]; atom++) {
        sum.add(used.slots()[atom], forces, 3 * atom);
      }
      if (input == 0) {
        sum.tally().addPotential(energies);
        sum.tally().addBondedTerms(terms);
      }
    }
  }
}
