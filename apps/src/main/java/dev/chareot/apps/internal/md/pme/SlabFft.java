package dev.chareot.apps.internal.md.pme;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The two-dimensional FFTs of a slab's planes, along b and a. The planes are real, so two at a time
 * are transformed along b as one complex matrix. This holds only buffers.
 */
public final class SlabFft {
  private final PmeGrid pmeGrid;
  private final int slab;
  private final int firstPlane;
  private final int planeCount;
  private final ComplexMatrix pair;
  private final ComplexMatrix[] spectra = new ComplexMatrix[2];
  private final float[][] blocks;

  public SlabFft(PmeGrid pmeGrid, int slab) {
    this.pmeGrid = pmeGrid;
    this.slab = slab;
    this.firstPlane = pmeGrid.firstPlane(slab);
    this.planeCount = pmeGrid.firstPlane(slab + 1) - firstPlane;
    this.pair = new ComplexMatrix(pmeGrid.kernel(), pmeGrid.points()[1], pmeGrid.points()[0]);
    Arrays.setAll(
        spectra,
        half -> new ComplexMatrix(pmeGrid.kernel(), pmeGrid.points()[0], pmeGrid.halfSpectrum()));
    this.blocks = new float[pmeGrid.slabs()][];
    Arrays.setAll(
        blocks, other -> new float[2 * planeCount * sheets(other) * pmeGrid.halfSpectrum()]);
  }

  /** The number of grid points in the slab. */
  public int size() {
    return planeCount * pmeGrid.points()[0] * pmeGrid.points()[1];
  }

  private int sheets(int other) {
    return pmeGrid.firstSheet(other + 1) - pmeGrid.firstSheet(other);
  }

  /** Adds up the patches' charges, and returns a block of their transform for each slab. */
  public List<TransposeBlock> forward(List<GridPlanes> charges) {
    for (int first = 0; first < planeCount; first += 2) {
      int end = Math.min(first + 2, planeCount);
      pair.clear();
      exchange(charges, first, end, true);
      pair.forward();
      pair.splitInto(spectra[0], spectra[1]);
      for (int own = first; own < end; own++) {
        saveSpectrum(own);
      }
    }
    List<TransposeBlock> outgoing = new ArrayList<>();
    for (int other = 0; other < blocks.length; other++) {
      outgoing.add(new TransposeBlock(slab, other, charges.get(0).cellScale(), blocks[other]));
    }
    return outgoing;
  }

  private void saveSpectrum(int own) {
    ComplexMatrix spectrum = spectra[own % 2];
    spectrum.forward();
    for (int other = 0; other < blocks.length; other++) {
      int first = pmeGrid.firstSheet(other);
      for (int sheet = 0, sheets = sheets(other); sheet < sheets; sheet++) {
        spectrum.save(first + sheet, blocks[other], own * sheets + sheet);
      }
    }
  }

  /** Transforms the returned blocks back, and writes the potential over the patches' charges. */
  public void backward(List<TransposeBlock> returned, List<GridPlanes> charges) {
    for (int first = 0; first < planeCount; first += 2) {
      int end = Math.min(first + 2, planeCount);
      for (int own = first; own < end; own++) {
        loadSpectrum(returned, own);
      }
      if (end == first + 1) {
        // Values left from an earlier step would change the rounding.
        spectra[1].clear();
      }
      pair.joinFrom(spectra[0], spectra[1]);
      pair.backward();
      exchange(charges, first, end, false);
    }
  }

  private void loadSpectrum(List<TransposeBlock> returned, int own) {
    ComplexMatrix spectrum = spectra[own % 2];
    for (int other = 0; other < blocks.length; other++) {
      float[] values = returned.get(other).values();
      int first = pmeGrid.firstSheet(other);
      for (int sheet = 0, sheets = sheets(other); sheet < sheets; sheet++) {
        spectrum.load(first + sheet, values, own * sheets + sheet);
      }
    }
    spectrum.backward();
  }

  /**
   * Adds the patches' parts of one or two planes to {@link #pair} or, unless {@code adding}, copies
   * the planes back into those parts.
   */
  private void exchange(List<GridPlanes> parts, int from, int to, boolean adding) {
    for (int own = from; own < to; own++) {
      float[] plane = own == from ? pair.real : pair.imaginary;
      for (GridPlanes part : parts) {
        // A box that is longer than the cell holds the same plane more than once.
        int first = Math.floorMod(firstPlane + own - part.box().firstC(), pmeGrid.points()[2]);
        for (int number = first; number < part.box().sizeC(); number += pmeGrid.points()[2]) {
          float[] values = part.values()[Arrays.binarySearch(part.numbers(), number)];
          exchange(part.box(), values, plane, adding);
        }
      }
    }
  }

  private void exchange(GridBox box, float[] values, float[] plane, boolean adding) {
    int pointsA = pmeGrid.points()[0];
    int pointsB = pmeGrid.points()[1];
    int firstRow = Math.floorMod(box.firstB(), pointsB);
    for (int done = 0; done < box.sizeA(); ) {
      int column = Math.floorMod(box.firstA() + done, pointsA);
      int run = Math.min(box.sizeA() - done, pointsA - column);
      for (int b = 0, row = firstRow;
          b < box.sizeB();
          b++, row = row + 1 == pointsB ? 0 : row + 1) {
        int inBox = b * box.sizeA() + done;
        int inPlane = row * pair.stride + column;
        if (adding) {
          pmeGrid.kernel().spreading().add(values, inBox, plane, inPlane, run);
        } else {
          System.arraycopy(plane, inPlane, values, inBox, run);
        }
      }
      done += run;
    }
  }
}
