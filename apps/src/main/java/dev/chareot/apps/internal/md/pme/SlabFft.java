package dev.chareot.apps.internal.md.pme;

import dev.chareot.apps.internal.md.system.Prefetch;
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

  private final float[][] blocks;

  public SlabFft(PmeGrid pmeGrid, int slab) {
    this.pmeGrid = pmeGrid;
    this.slab = slab;
    this.firstPlane = pmeGrid.firstPlane(slab);
    this.planeCount = pmeGrid.firstPlane(slab + 1) - firstPlane;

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
    TransformBuffers buffers = TransformBuffers.of(pmeGrid);
    ComplexMatrix pair = buffers.pair();
    ComplexMatrix[] spectra = buffers.spectra();
    for (int first = 0; first < planeCount; first += 2) {
      int end = Math.min(first + 2, planeCount);
      pair.clear();
      exchange(pair, charges, first, end, true);
      pair.forward();
      pair.splitInto(spectra[0], spectra[1]);
      for (int own = first; own < end; own++) {
        saveSpectrum(spectra[own % 2], own);
      }
    }
    List<TransposeBlock> outgoing = new ArrayList<>(blocks.length);
    for (int other = 0; other < blocks.length; other++) {
      outgoing.add(new TransposeBlock(slab, other, charges.get(0).cellScale(), blocks[other]));
    }
    return outgoing;
  }

  private void saveSpectrum(ComplexMatrix spectrum, int own) {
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
    TransformBuffers buffers = TransformBuffers.of(pmeGrid);
    ComplexMatrix pair = buffers.pair();
    ComplexMatrix[] spectra = buffers.spectra();
    TransposeBlock.prefetch(returned);
    for (int first = 0; first < planeCount; first += 2) {
      int end = Math.min(first + 2, planeCount);
      for (int own = first; own < end; own++) {
        loadSpectrum(spectra[own % 2], returned, own);
      }
      if (end == first + 1) {
        // Values left from earlier planes would change the rounding.
        spectra[1].clear();
      }
      pair.joinFrom(spectra[0], spectra[1]);
      pair.backward();
      exchange(pair, charges, first, end, false);
    }
  }

  private void loadSpectrum(ComplexMatrix spectrum, List<TransposeBlock> returned, int own) {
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
   * Adds the patches' parts of one or two planes to {@code pair} or, unless {@code adding}, copies
   * the planes back into those parts.
   */
  private void exchange(
      ComplexMatrix pair, List<GridPlanes> parts, int from, int to, boolean adding) {
    // A thin slab has many small parts, whose cache misses overlap only if all are read together.
    boolean prefetched = planeCount == to - from;
    if (prefetched) {
      GridPlanes.prefetch(parts);
    }
    for (int own = from; own < to; own++) {
      float[] plane = own == from ? pair.real : pair.imaginary;
      for (GridPlanes part : parts) {
        // A box that is longer than the cell holds the same plane more than once.
        int first = Math.floorMod(firstPlane + own - part.box().firstC(), pmeGrid.points()[2]);
        for (int number = first; number < part.box().sizeC(); number += pmeGrid.points()[2]) {
          float[] values = part.values()[Arrays.binarySearch(part.numbers(), number)];
          if (!prefetched) {
            Prefetch.lines(values);
          }
          exchange(part.box(), values, plane, pair, adding);
        }
      }
    }
  }

  /** A box's plane wraps around the cell's edges, which cut it into rectangles. */
  private void exchange(
      GridBox box, float[] values, float[] plane, ComplexMatrix pair, boolean adding) {
    SpreadingKernel kernel = pmeGrid.kernel().spreading();
    int[] points = pmeGrid.points();
    for (int b = 0, rows; b < box.sizeB(); b += rows) {
      int row = Math.floorMod(box.firstB() + b, points[1]);
      rows = Math.min(box.sizeB() - b, points[1] - row);
      for (int a = 0, columns; a < box.sizeA(); a += columns) {
        int column = Math.floorMod(box.firstA() + a, points[0]);
        columns = Math.min(box.sizeA() - a, points[0] - column);
        int inBox = b * box.sizeA() + a;
        int inPlane = pair.rowStart(row) + column;
        if (adding) {
          kernel.transfer(
              values, inBox, box.sizeA(), plane, inPlane, pair.stride, rows, columns, true);
        } else {
          kernel.transfer(
              plane, inPlane, pair.stride, values, inBox, box.sizeA(), rows, columns, false);
        }
      }
    }
  }
}
