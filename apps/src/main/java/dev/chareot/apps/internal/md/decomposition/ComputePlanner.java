package dev.chareot.apps.internal.md.decomposition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Lists the computes of a patch grid, and splits those that are too heavy for a balancer to pack
 * well.
 */
public final class ComputePlanner {
  /** The cost of a bonded term, in nonbonded pairs. */
  public static final int PAIRS_PER_TERM = 12;

  /** No compute should be more than this share of a processor's load. */
  private static final double GRAIN = 0.2;

  /** A piece with fewer pairs than this would spend most of its time on messages. */
  private static final double MIN_PAIRS_PER_PIECE = 1000;

  private static final int MIN_ATOMS_PER_PIECE = 16;
  private static final int SAMPLED_ATOMS = 64;

  private final PatchGrid grid;
  private final List<AtomSet> atoms;
  private final BondedTermIndex terms;
  private final double cutoff;

  private ComputePlanner(
      PatchGrid grid, List<AtomSet> atoms, BondedTermIndex terms, double cutoff) {
    this.grid = grid;
    this.atoms = atoms;
    this.terms = terms;
    this.cutoff = cutoff;
  }

  /** The computes, in the order of their first patches. */
  public static List<ComputeSpec> plan(
      PatchGrid grid, List<AtomSet> atoms, BondedTermIndex terms, double cutoff, int processors) {
    return new ComputePlanner(grid, atoms, terms, cutoff).plan(processors);
  }

  private List<ComputeSpec> plan(int processors) {
    List<ComputeSpec> whole = new ArrayList<>();
    List<int[]> halfShell = grid.halfShell();
    for (int patch = 0; patch < grid.size(); patch++) {
      addComputesOf(patch, halfShell, whole);
    }
    double[] costs = whole.stream().mapToDouble(this::estimatedPairs).toArray();
    double most = Math.max(MIN_PAIRS_PER_PIECE, GRAIN * Arrays.stream(costs).sum() / processors);
    List<ComputeSpec> split = new ArrayList<>();
    for (int i = 0; i < costs.length; i++) {
      int room = atoms.get(whole.get(i).patches()[0]).count() / MIN_ATOMS_PER_PIECE;
      int pieces = Math.max(1, Math.min(room, (int) Math.ceil(costs[i] / most)));
      for (int piece = 0; piece < pieces; piece++) {
        split.add(whole.get(i).piece(piece, pieces));
      }
    }
    return List.copyOf(split);
  }

  private void addComputesOf(int patch, List<int[]> halfShell, List<ComputeSpec> computes) {
    int[] at = grid.shape().coordinatesOf(patch);
    for (int[] offset : halfShell) {
      int[] images = new int[3];
      Arrays.setAll(images, axis -> grid.axes().get(axis).imageOf(at[axis] + offset[axis]));
      double[] shift = new double[3];
      grid.lattice().translate(shift, 0, images, 0, 1);
      boolean within = Arrays.equals(offset, new int[3]);
      grid.neighbour(patch, offset)
          .ifPresent(
              other -> computes.add(new ComputeSpec.Nonbonded(patch, other, shift, within, 0, 1)));
    }
    computes.add(new ComputeSpec.Bonded(patch, new int[] {patch}, false, 0, 1));
    int[] block = grid.block(patch, 0);
    if (block.length > 1 && terms.anyLeavesItsGroup()) {
      computes.add(new ComputeSpec.Bonded(patch, block, true, 0, 1));
    }
  }

  private double estimatedPairs(ComputeSpec spec) {
    if (spec instanceof ComputeSpec.Nonbonded pair) {
      double pairs = sampledPairs(atoms.get(pair.first()), atoms.get(pair.second()), pair.shift());
      return pair.within() ? pairs / 2 : pairs;
    }
    ComputeSpec.Bonded bonded = (ComputeSpec.Bonded) spec;
    int[] ids = atoms.get(bonded.home()).ids();
    return bonded.spanning()
        ? 0
        : PAIRS_PER_TERM * Arrays.stream(ids).mapToDouble(terms::countStartingAt).sum();
  }

  private double sampledPairs(AtomSet first, AtomSet second, double[] shift) {
    int firstStride = first.count() / SAMPLED_ATOMS + 1;
    int secondStride = second.count() / SAMPLED_ATOMS + 1;
    double[] a = first.positions();
    double[] b = second.positions();
    int near = 0;
    for (int i = 0; i < a.length; i += 3 * firstStride) {
      for (int j = 0; j < b.length; j += 3 * secondStride) {
        double dx = b[j] + shift[0] - a[i];
        double dy = b[j + 1] + shift[1] - a[i + 1];
        double dz = b[j + 2] + shift[2] - a[i + 2];
        near += dx * dx + dy * dy + dz * dz < cutoff * cutoff ? 1 : 0;
      }
    }
    return (double) near * firstStride * secondStride;
  }
}
