package dev.chareot.apps.internal.md.pme;

import dev.chareot.apps.internal.md.forces.Tally;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.Lattice;
import dev.chareot.apps.internal.md.system.Vectors;
import java.util.Arrays;
import java.util.List;

/**
 * A slab after the transpose: for some frequencies along a, a sheet of all those along c and b. It
 * turns charge into potential, and holds only buffers and caches.
 */
public final class SlabSheets {
  /**
   * Past this exponent a wave adds nothing, and its factor would near the slow subnormal floats.
   */
  private static final double MAX_DAMPING = 40;

  private final Mesh mesh;
  private final int firstSheet;
  private final Matrix sheet;

  /** For each sheet and wave, the potential of a unit of charge. */
  private final float[][] influence;

  private Lattice lattice;
  private double[] stretch = {};

  public SlabSheets(Mesh mesh, int slab) {
    this.mesh = mesh;
    this.firstSheet = mesh.firstSheet(slab);
    this.sheet = new Matrix(mesh.kernel(), mesh.points()[2], mesh.halfSpectrum());
    this.influence = new float[mesh.firstSheet(slab + 1) - firstSheet][sheet.real.length];
    this.lattice = mesh.lattice();
  }

  /** Turns every slab's block into potential, and returns the energy and virial if asked. */
  public Tally solve(List<Block> blocks, boolean measured) {
    follow(blocks.get(0).stretch());
    Tally tally = new Tally();
    for (int own = 0; own < influence.length; own++) {
      exchange(blocks, own, true);
      sheet.forward();
      if (measured) {
        measure(own, tally);
      }
      multiply(sheet.real, influence[own]);
      multiply(sheet.imaginary, influence[own]);
      sheet.backward();
      exchange(blocks, own, false);
    }
    if (measured && firstSheet == 0) {
      addSelfAndBackground(tally);
    }
    return tally;
  }

  private void exchange(List<Block> blocks, int own, boolean loading) {
    for (Block block : blocks) {
      int first = mesh.firstPlane(block.planesOf());
      int end = mesh.firstPlane(block.planesOf() + 1);
      for (int plane = first, number = own; plane < end; plane++, number += influence.length) {
        if (loading) {
          sheet.load(plane, block.values(), number);
        } else {
          sheet.save(plane, block.values(), number);
        }
      }
    }
  }

  private static void multiply(float[] values, float[] factors) {
    for (int i = 0; i < values.length; i++) {
      values[i] *= factors[i];
    }
  }

  private void follow(double[] now) {
    if (Arrays.equals(now, stretch)) {
      return;
    }
    stretch = now.clone();
    lattice = mesh.lattice().stretched(stretch);
    double scale = mesh.coulomb() / (Math.PI * lattice.cell().volume());
    for (int own = 0; own < influence.length; own++) {
      for (int c = 0; c < mesh.points()[2]; c++) {
        fillInfluence(
            own, c, scale * mesh.sharpening()[0][firstSheet + own] * mesh.sharpening()[2][c]);
      }
    }
  }

  private void fillInfluence(int own, int c, double scale) {
    double[] start = firstWave(own, c);
    double[] step = lattice.reciprocal(1);
    for (int b = 0; b < mesh.halfSpectrum(); b++) {
      double x = start[0] + b * step[0];
      double y = start[1] + b * step[1];
      double z = start[2] + b * step[2];
      double squared = x * x + y * y + z * z;
      double exponent = damping() * squared;

      influence[own][c * sheet.stride + b] =
          squared == 0 || exponent > MAX_DAMPING
              ? 0
              : (float) (scale * mesh.sharpening()[1][b] * Math.exp(-exponent) / squared);
    }
  }

  private double damping() {
    return Math.PI * Math.PI / (mesh.beta() * mesh.beta());
  }

  /** The wave vector at the start of a row. */
  private double[] firstWave(int own, int c) {
    double[] alongA = Vectors.scaled(lattice.reciprocal(0), signed(firstSheet + own, 0));
    return Vectors.plus(alongA, signed(c, 2), lattice.reciprocal(2));
  }

  private int signed(int frequency, int axis) {
    int points = mesh.points()[axis];
    return 2 * frequency > points ? frequency - points : frequency;
  }

  private void measure(int own, Tally tally) {
    double[] step = lattice.reciprocal(1);
    double total = 0;
    double[] strain = new double[3];
    for (int c = 0; c < mesh.points()[2]; c++) {
      double[] start = firstWave(own, c);
      for (int b = 0, at = c * sheet.stride; b < mesh.halfSpectrum(); b++, at++) {
        double real = sheet.real[at];
        double imaginary = sheet.imaginary[at];
        // Most waves stand for their mirror images too.
        double share = b == 0 || 2 * b == mesh.points()[1] ? 0.5 : 1;
        double energy = share * influence[own][at] * (real * real + imaginary * imaginary);
        if (energy != 0) {
          double x = start[0] + b * step[0];
          double y = start[1] + b * step[1];
          double z = start[2] + b * step[2];
          double weight = 2 * energy * (damping() + 1 / (x * x + y * y + z * z));
          total += energy;
          strain[0] += weight * x * x;
          strain[1] += weight * y * y;
          strain[2] += weight * z * z;
        }
      }
    }
    tally.addPotential(EnergyTerm.ELECT, total);
    for (int axis = 0; axis < 3; axis++) {
      tally.addVirial(axis, total - strain[axis]);
    }
  }

  /** Each charge's energy in its own cloud, and a charged cell's in a neutralising background. */
  private void addSelfAndBackground(Tally tally) {
    double net = 0;
    double squares = 0;
    for (double charge : mesh.charge()) {
      net += charge;
      squares += charge * charge;
    }
    double self = -mesh.coulomb() * mesh.beta() / Math.sqrt(Math.PI) * squares;
    double background =
        -mesh.coulomb() * net * net * damping() / (2 * Math.PI * lattice.cell().volume());
    tally.addPotential(EnergyTerm.ELECT, self + background);
    for (int axis = 0; axis < 3; axis++) {
      tally.addVirial(axis, background);
    }
  }
}
