package dev.chareot.apps.internal.md.chares;

import dev.chareot.apps.internal.md.decomposition.ComputePlanner;
import dev.chareot.apps.internal.md.decomposition.ComputeSpec;
import dev.chareot.apps.internal.md.forces.ForceCalculation;
import dev.chareot.apps.internal.md.forces.ForceRequest;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.PatchForces;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.ForceRange;
import dev.chareot.apps.internal.md.system.PotentialEnergies;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates a compute's bonded terms on a compact copy of just the atoms that they use. */
final class BondedCalculation implements ForceCalculation {
  private final SimulationPlan plan;
  private final ComputeSpec.Bonded spec;
  private final PotentialEnergies energies = new PotentialEnergies();
  private final double[] virial = new double[3];

  /** The force arrays that this step has used so far. */
  private final List<RangeForces> acting = new ArrayList<>();

  private final Map<ForceRange, RangeForces> byRange = new EnumMap<>(ForceRange.class);
  private @Nullable BondedWorkList list;
  private double[] positions = {};

  /**
   * The nonbonded part of the forces that are summed as bonded, if this step may need it. It
   * changes range only in fixed point, so the total is rounded alike whether or not a job
   * minimises.
   */
  private double @Nullable [] keptApart;

  private record RangeForces(ForceRange range, double[] forces) {}

  BondedCalculation(SimulationPlan plan, ComputeSpec.Bonded spec) {
    this.plan = plan;
    this.spec = spec;
  }

  @Override
  public ForceRange range() {
    return ForceRange.BONDED;
  }

  @Override
  public double evaluate(
      int step, List<PatchPositions> inputs, ForceRequest request, ForceSink sink) {
    if (list == null || list.firstStep() != inputs.get(0).firstStep()) {
      list = BondedWorkListBuilder.build(plan, spec, inputs);
      positions = new double[list.places()];
      byRange.clear();
    }
    gatherPositions(list, inputs);
    placeGhosts(list, inputs.get(0).cellScale());
    acting.clear();
    energies.clear();
    keptApart = null;
    int listed = 0;
    int evaluated = 0;
    for (int kind = 0; kind < list.rows().length; kind++) {
      BondedTerms terms = plan.terms().kinds().get(kind);
      int rows = list.rows()[kind].length / (1 + terms.arity());
      listed += rows;
      if (rows > 0 && request.covers(terms.range())) {
        double[] forces = forcesOf(terms.range());
        boolean apart = request.energies() && plan.respa().isKeptApart(terms.range());
        if (apart) {
          keepApart(-1, forces);
        }
        terms.evaluate(list.rows()[kind], rows, positions, forces, energies);
        if (apart) {
          keepApart(1, forces);
        }
        evaluated += rows;
      }
    }
    foldGhosts(list);
    for (int input = 0; input < inputs.size(); input++) {
      sink.accept(input, new Contribution(list, input, inputs.get(input), listed));
    }
    return (double) ComputePlanner.PAIRS_PER_TERM * evaluated;
  }

  private void keepApart(int sign, double[] forces) {
    if (keptApart == null) {
      keptApart = new double[forces.length];
    }
    for (int i = 0; i < forces.length; i++) {
      keptApart[i] += sign * forces[i];
    }
  }

  private double[] forcesOf(ForceRange range) {
    RangeForces rangeForces =
        byRange.computeIfAbsent(
            plan.respa().actsWith(range),
            key -> new RangeForces(key, new double[positions.length]));
    if (!acting.contains(rangeForces)) {
      Arrays.fill(rangeForces.forces(), 0);
      acting.add(rangeForces);
    }
    return rangeForces.forces();
  }

  private void gatherPositions(BondedWorkList used, List<PatchPositions> inputs) {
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

  private void placeGhosts(BondedWorkList used, double[] cellScale) {
    int[] ghosts = used.ghosts();
    CellLattice lattice =
        ghosts.length == 0 ? plan.grid().lattice() : plan.grid().lattice().scaled(cellScale);
    for (int ghost = 0, at = 3 * used.slots().length;
        ghost < ghosts.length;
        ghost += BondedWorkList.GHOST, at += 3) {
      System.arraycopy(positions, ghosts[ghost], positions, at, 3);
      lattice.translate(positions, at, ghosts, ghost + 1, 1);
    }
  }

  /**
   * Adds each ghost's force to its atom. It also sums the virial that is missed by counting that
   * force at the atom's own position.
   */
  private void foldGhosts(BondedWorkList used) {
    Arrays.fill(virial, 0);
    int[] ghosts = used.ghosts();
    for (int ghost = 0, at = 3 * used.slots().length;
        ghost < ghosts.length;
        ghost += BondedWorkList.GHOST, at += 3) {
      for (RangeForces rangeForces : acting) {
        for (int axis = 0; axis < 3; axis++) {
          double force = rangeForces.forces()[at + axis];
          rangeForces.forces()[ghosts[ghost] + axis] += force;
          virial[axis] += force * (positions[at + axis] - positions[ghosts[ghost] + axis]);
        }
      }
      if (keptApart != null) {
        VectorMath.add(
            keptApart, ghosts[ghost], 1, keptApart[at], keptApart[at + 1], keptApart[at + 2]);
      }
    }
  }

  /**
   * The forces on one input patch. The first input's also carries the energies and the count of
   * terms.
   */
  private final class Contribution implements PatchForces {
    private final BondedWorkList used;
    private final int input;
    private final PatchPositions patch;
    private final int terms;

    Contribution(BondedWorkList used, int input, PatchPositions patch, int terms) {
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
      for (RangeForces rangeForces : acting) {
        add(sum, rangeForces.range(), 1, rangeForces.forces());
      }
      if (keptApart != null) {
        add(sum, ForceRange.BONDED, -1, keptApart);
        add(sum, ForceRange.SHORT_RANGE, 1, keptApart);
      }
      if (input == 0) {
        sum.energySum().addPotential(energies);
        sum.energySum().addVirial(virial);
        sum.energySum().addBondedTerms(terms);
      }
    }

    private void add(ForceSum sum, ForceRange range, double sign, double[] forces) {
      long[] components = sum.components(range);
      for (int atom = used.starts()[input]; atom < used.starts()[input + 1]; atom++) {
        sum.add(
            components,
            used.slots()[atom],
            sign * forces[3 * atom],
            sign * forces[3 * atom + 1],
            sign * forces[3 * atom + 2]);
      }
    }
  }
}
