package dev.chareot.apps.internal.md.pme;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.forces.Snapshot;
import dev.chareot.apps.internal.md.system.Lattice;
import dev.chareot.apps.internal.md.system.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One patch's side of PME: spreads its charges, and reads its forces off the potential. */
public final class PatchMesh {
  private final Mesh mesh;
  private final Snapshot atoms;
  private final Footprints footprints;
  private final float[] forces;
  private Box box;
  private float[][] planes;
  private @Nullable Lattice placedIn;

  /** Takes over the planes of the patch's last cycle, if any, whose box will mostly serve again. */
  public PatchMesh(Mesh mesh, Snapshot atoms, @Nullable PatchMesh last) {
    this.mesh = mesh;
    this.atoms = atoms;
    this.footprints = Footprints.of(mesh, atoms.ids());
    this.forces = new float[3 * atoms.count()];
    this.box = last == null ? Box.EMPTY : last.box;
    this.planes = last == null ? new float[0][] : last.planes;
  }

  public boolean serves(Snapshot snapshot) {
    return atoms.equals(snapshot);
  }

  /** The charges for each slab of {@link Mesh#slabsOf}. */
  public List<Planes> spread() {
    Box needed = box.union(place());
    if (needed.equals(box)) {
      for (float[] plane : planes) {
        Arrays.fill(plane, 0);
      }
    } else {
      box = needed;
      planes = new float[box.sizeC()][box.sizeA() * box.sizeB() + stencil().overrun()];
    }
    stencil().spread(footprints, box, planes);
    List<Planes> parts = new ArrayList<>();
    for (int slab : mesh.slabsOf()[atoms.patch()]) {
      parts.add(planesIn(slab));
    }
    return parts;
  }

  private Box place() {
    placedIn = mesh.lattice().stretched(atoms.stretch());
    Box needed = footprints.place(atoms.positions(), placedIn, mesh.points());
    stencil().weigh(footprints);
    return needed;
  }

  private Planes planesIn(int slab) {
    int[] numbers = new int[planes.length];
    float[][] values = new float[planes.length][];
    int count = 0;
    for (int plane = 0; plane < planes.length; plane++) {
      if (mesh.slabOf(box.firstC() + plane) == slab) {
        numbers[count] = plane;
        values[count++] = planes[plane];
      }
    }
    return new Planes(
        atoms.patch(),
        slab,
        atoms.stretch(),
        box,
        Arrays.copyOf(numbers, count),
        Arrays.copyOf(values, count));
  }

  /** The forces, three to an atom, in an array that the next call uses again. */
  public float[] forces(List<Planes> potential) {
    if (placedIn == null) {
      // The chare has moved since it spread its charges.
      place();
      box = potential.get(0).box();
      planes = new float[box.sizeC()][];
    }
    for (Planes part : potential) {
      for (int i = 0; i < part.numbers().length; i++) {
        planes[part.numbers()[i]] = part.values()[i];
      }
    }
    stencil().interpolate(footprints, box, planes, forces);
    turnGradientsIntoForces(requireNonNull(placedIn));
    return forces;
  }

  private void turnGradientsIntoForces(Lattice lattice) {
    double[] a = Vectors.scaled(lattice.reciprocal(0), -mesh.points()[0]);
    double[] b = Vectors.scaled(lattice.reciprocal(1), -mesh.points()[1]);
    double[] c = Vectors.scaled(lattice.reciprocal(2), -mesh.points()[2]);
    for (int atom = 0; atom < atoms.count(); atom++) {
      float charge = footprints.charges()[atom];
      double alongA = charge * forces[3 * atom];
      double alongB = charge * forces[3 * atom + 1];
      double alongC = charge * forces[3 * atom + 2];
      forces[3 * atom] = (float) (alongA * a[0] + alongB * b[0] + alongC * c[0]);
      forces[3 * atom + 1] = (float) (alongA * a[1] + alongB * b[1] + alongC * c[1]);
      forces[3 * atom + 2] = (float) (alongA * a[2] + alongB * b[2] + alongC * c[2]);
    }
  }

  private Stencil stencil() {
    return mesh.kernel().stencil();
  }
}
