package dev.chareot.apps.internal.md.pme;

import dev.chareot.apps.internal.md.forces.EnergySum;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;
import java.util.List;

/**
 * Turns charge into potential in reciprocal space, for one slab. After the transpose the slab owns
 * some sheets: each is one frequency along a, with all those along b and c. This holds only caches.
 */
public final class ReciprocalSpaceSolver {
  /**
   * Past this exponent a wave adds nothing, and its factor would approach the subnormal floats,
   * which are slow.
   */
  private static final double MAX_DAMPING = 40;

  private final PmeGrid pmeGrid;
  private final int firstSheet;

  /** The influence function: for each sheet and wave, the potential of a unit of its transform. */
  private final float[][] influence;

  private CellLattice lattice;
  private double[] cellScale = {};

  public ReciprocalSpaceSolver(PmeGrid pmeGrid, int slab) {
    this.pmeGrid = pmeGrid;
    this.firstSheet = pmeGrid.firstSheet(slab);
    ComplexMatrix sheet = TransformBuffers.of(pmeGrid).sheet();
    this.influence = new float[pmeGrid.firstSheet(slab + 1) - firstSheet][sheet.real.length];
    this.lattice = pmeGrid.lattice();
  }

  /**
   * Replaces the charge in every slab's block with potential. The result has the energy and virial
   * if {@code measured} is true.
   */
  public EnergySum solve(List<TransposeBlock> blocks, boolean measured) {
    ComplexMatrix sheet = TransformBuffers.of(pmeGrid).sheet();
    TransposeBlock.prefetch(blocks);
    updateInfluence(sheet, blocks.get(0).cellScale());
    EnergySum energySum = new EnergySum();
    for (int own = 0; own < influence.length; own++) {
      exchange(sheet, blocks, own, true);
      sheet.forward();
      if (measured) {
        measure(sheet, own, energySum);
      }
      multiply(sheet.real, influence[own]);
      multiply(sheet.imaginary, influence[own]);
      sheet.backward();
      exchange(sheet, blocks, own, false);
    }
    if (measured && firstSheet == 0) {
      addSelfAndBackground(energySum);
    }
    return energySum;
  }

  private void exchange(
      ComplexMatrix sheet, List<TransposeBlock> blocks, int own, boolean loading) {
    for (TransposeBlock block : blocks) {
      int first = pmeGrid.firstPlane(block.planeOwner());
      int end = pmeGrid.firstPlane(block.planeOwner() + 1);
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

  private void updateInfluence(ComplexMatrix sheet, double[] now) {
    if (Arrays.equals(now, cellScale)) {
      return;
    }
    cellScale = now.clone();
    lattice = pmeGrid.lattice().scaled(cellScale);
    double scale =
        pmeGrid.coulomb() / (ComplexMatrix.SPLIT_GAIN * Math.PI * lattice.cell().volume());
    for (int own = 0; own < influence.length; own++) {
      for (int c = 0; c < pmeGrid.points()[2]; c++) {
        fillInfluence(
            own,
            c,
            sheet.rowStart(c),
            scale * pmeGrid.inverseModuli()[0][firstSheet + own] * pmeGrid.inverseModuli()[2][c]);
      }
    }
  }

  private void fillInfluence(int own, int c, int row, double scale) {
    double[] start = firstWave(own, c);
    double[] step = lattice.reciprocal(1);
    for (int b = 0; b < pmeGrid.halfSpectrum(); b++) {
      double x = start[0] + b * step[0];
      double y = start[1] + b * step[1];
      double z = start[2] + b * step[2];
      double squared = x * x + y * y + z * z;
      double exponent = damping() * squared;

      influence[own][row + b] =
          squared == 0 || exponent > MAX_DAMPING
              ? 0
              : (float) (scale * pmeGrid.inverseModuli()[1][b] * Math.exp(-exponent) / squared);
    }
  }

  private double damping() {
    return Math.PI * Math.PI / (pmeGrid.beta() * pmeGrid.beta());
  }

  /** The wave vector at the start of a row. */
  private double[] firstWave(int own, int c) {
    double[] alongA = VectorMath.scaled(lattice.reciprocal(0), signed(firstSheet + own, 0));
    return VectorMath.plus(alongA, signed(c, 2), lattice.reciprocal(2));
  }

  private int signed(int frequency, int axis) {
    int points = pmeGrid.points()[axis];
    return 2 * frequency > points ? frequency - points : frequency;
  }

  private void measure(ComplexMatrix sheet, int own, EnergySum energySum) {
    double[] step = lattice.reciprocal(1);
    double total = 0;
    double[] strain = new double[3];
    for (int c = 0; c < pmeGrid.points()[2]; c++) {
      double[] start = firstWave(own, c);
      for (int b = 0, at = sheet.rowStart(c); b < pmeGrid.halfSpectrum(); b++, at++) {
        double real = sheet.real[at];
        double imaginary = sheet.imaginary[at];
        // Most waves also stand for their complex conjugates, which are not stored.
        double share = b == 0 || 2 * b == pmeGrid.points()[1] ? 0.5 : 1;
        double energy =
            share
                / ComplexMatrix.SPLIT_GAIN
                * influence[own][at]
                * (real * real + imaginary * imaginary);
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
    energySum.addPotential(EnergyTerm.ELECT, total);
    for (int axis = 0; axis < 3; axis++) {
      energySum.addVirial(axis, total - strain[axis]);
    }
  }

  /**
   * Adds the Ewald self-energy of the charges, and the energy of a charged cell in a neutralising
   * background.
   */
  private void addSelfAndBackground(EnergySum energySum) {
    double net = 0;
    double squares = 0;
    for (double charge : pmeGrid.charge()) {
      net += charge;
      squares += charge * charge;
    }
    double self = -pmeGrid.coulomb() * pmeGrid.beta() / Math.sqrt(Math.PI) * squares;
    double background =
        -pmeGrid.coulomb() * net * net * damping() / (2 * Math.PI * lattice.cell().volume());
    energySum.addPotential(EnergyTerm.ELECT, self + background);
    for (int axis = 0; axis < 3; axis++) {
      energySum.addVirial(axis, background);
    }
  }
}
