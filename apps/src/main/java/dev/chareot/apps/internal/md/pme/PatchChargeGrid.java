package dev.chareot.apps.internal.md.pme;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One patch's part of the PME grid. It spreads the patch's charges, and interpolates its forces
 * from the potential.
 */
public final class PatchChargeGrid {
  private final PmeGrid pmeGrid;
  private final PatchPositions atoms;
  private final SplineWeights splineWeights;
  private final float[] forces;
  private GridBox box;
  private float[][] planes;
  private @Nullable CellLattice placedIn;

  /**
   * Reuses the planes of the patch's previous cycle, if there was one, because the box often has
   * the same size.
   */
  public PatchChargeGrid(PmeGrid pmeGrid, PatchPositions atoms, @Nullable PatchChargeGrid last) {
    this.pmeGrid = pmeGrid;
    this.atoms = atoms;
    this.splineWeights = SplineWeights.of(pmeGrid, atoms.ids());
    this.forces = new float[3 * atoms.count()];
    this.box = last == null ? GridBox.EMPTY : last.box;
    this.planes = last == null ? new float[0][] : last.planes;
  }

  public boolean serves(PatchPositions snapshot) {
    return atoms.equals(snapshot);
  }

  /** Spreads the charges, and returns the planes for each slab in {@link PmeGrid#slabsOf}. */
  public List<GridPlanes> spread() {
    GridBox needed = place();
    boolean fits = needed.hasSizeOf(box);
    box = needed;
    if (fits) {
      for (float[] plane : planes) {
        Arrays.fill(plane, 0);
      }
    } else {
      planes = new float[box.sizeC()][box.sizeA() * box.sizeB() + spreading().padding()];
    }
    spreading().spread(splineWeights, box, planes);
    int[] owners = new int[planes.length];
    Arrays.setAll(owners, plane -> pmeGrid.slabOf(box.firstC() + plane));
    List<GridPlanes> parts = new ArrayList<>();
    for (int slab : pmeGrid.slabsOf()[atoms.patch()]) {
      parts.add(planesIn(slab, owners));
    }
    return parts;
  }

  private GridBox place() {
    placedIn = pmeGrid.lattice().scaled(atoms.cellScale());
    GridBox needed = splineWeights.place(atoms.positions(), placedIn, pmeGrid.points());
    spreading().computeWeights(splineWeights);
    return needed;
  }

  private GridPlanes planesIn(int slab, int[] owners) {
    int count = 0;
    for (int plane = 0; plane < planes.length; plane++) {
      count += owners[plane] == slab ? 1 : 0;
    }
    int[] numbers = new int[count];
    float[][] values = new float[count][];
    for (int plane = 0, found = 0; found < count; plane++) {
      if (owners[plane] == slab) {
        numbers[found] = plane;
        values[found++] = planes[plane];
      }
    }
    return new GridPlanes(atoms.patch(), slab, atoms.cellScale(), box, numbers, values);
  }

  /**
   * Interpolates the forces, three components for each atom, into an array that the next call
   * reuses.
   */
  public float[] forces(List<GridPlanes> potential) {
    GridPlanes.prefetch(potential);
    if (placedIn == null) {
      // The chare has migrated since it spread its charges, which lost the spline weights.
      place();
      box = potential.get(0).box();
      planes = new float[box.sizeC()][];
    }
    for (GridPlanes part : potential) {
      for (int i = 0; i < part.numbers().length; i++) {
        planes[part.numbers()[i]] = part.values()[i];
      }
    }

    spreading().interpolate(splineWeights, box, planes, forces);
    turnGradientsIntoForces(requireNonNull(placedIn));
    return forces;
  }

  private void turnGradientsIntoForces(CellLattice lattice) {
    double[] a = VectorMath.scaled(lattice.reciprocal(0), -pmeGrid.points()[0]);
    double[] b = VectorMath.scaled(lattice.reciprocal(1), -pmeGrid.points()[1]);
    double[] c = VectorMath.scaled(lattice.reciprocal(2), -pmeGrid.points()[2]);
    for (int atom = 0; atom < atoms.count(); atom++) {
      float charge = splineWeights.charges()[atom];
      double alongA = charge * forces[3 * atom];
      double alongB = charge * forces[3 * atom + 1];
      double alongC = charge * forces[3 * atom + 2];
      forces[3 * atom] = (float) (alongA * a[0] + alongB * b[0] + alongC * c[0]);
      forces[3 * atom + 1] = (float) (alongA * a[1] + alongB * b[1] + alongC * c[1]);
      forces[3 * atom + 2] = (float) (alongA * a[2] + alongB * b[2] + alongC * c[2]);
    }
  }

  private SpreadingKernel spreading() {
    return pmeGrid.kernel().spreading();
  }
}
