package dev.chareot.apps.internal.md.pme;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A slab's planes: transforms them along b and a, and back. They are real, so two go along b as one
 * complex matrix. It holds only buffers.
 */
public final class SlabPlanes {
  private final Mesh mesh;
  private final int slab;
  private final int firstPlane;
  private final int planeCount;
  private final Matrix pair;
  private final Matrix[] spectra = new Matrix[2];
  private final float[][] blocks;

  public SlabPlanes(Mesh mesh, int slab) {
    this.mesh = mesh;
    this.slab = slab;
    this.firstPlane = mesh.firstPlane(slab);
    this.planeCount = mesh.firstPlane(slab + 1) - firstPlane;
    this.pair = new Matrix(mesh.kernel(), mesh.points()[1], mesh.points()[0]);
    Arrays.setAll(
        spectra, half -> new Matrix(mesh.kernel(), mesh.points()[0], mesh.halfSpectrum()));
    this.blocks = new float[mesh.slabs()][];
    Arrays.setAll(blocks, other -> new float[2 * planeCount * sheets(other) * mesh.halfSpectrum()]);
  }

  /** The number of grid points here. */
  public int size() {
    return planeCount * mesh.points()[0] * mesh.points()[1];
  }

  private int sheets(int other) {
    return mesh.firstSheet(other + 1) - mesh.firstSheet(other);
  }

  /** Adds up the patches' charges, and returns a block of their transform for each slab. */
  public List<Block> forward(List<Planes> charges) {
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
    List<Block> outgoing = new ArrayList<>();
    for (int other = 0; other < blocks.length; other++) {
      outgoing.add(new Block(slab, other, charges.get(0).stretch(), blocks[other]));
    }
    return outgoing;
  }

  private void saveSpectrum(int own) {
    Matrix spectrum = spectra[own % 2];
    spectrum.forward();
    for (int other = 0; other < blocks.length; other++) {
      int first = mesh.firstSheet(other);
      for (int sheet = 0, sheets = sheets(other); sheet < sheets; sheet++) {
        spectrum.save(first + sheet, blocks[other], own * sheets + sheet);
      }
    }
  }

  /** Transforms the returned blocks back, and writes the potential over the patches' charges. */
  public void backward(List<Block> returned, List<Planes> charges) {
    for (int first = 0; first < planeCount; first += 2) {
      int end = Math.min(first + 2, planeCount);
      for (int own = first; own < end; own++) {
        loadSpectrum(returned, own);
      }
      if (end == first + 1) {
        // What a past step left would change the rounding.
        spectra[1].clear();
      }
      pair.joinFrom(spectra[0], spectra[1]);
      pair.backward();
      exchange(charges, first, end, false);
    }
  }

  private void loadSpectrum(List<Block> returned, int own) {
    Matrix spectrum = spectra[own % 2];
    for (int other = 0; other < blocks.length; other++) {
      float[] values = returned.get(other).values();
      int first = mesh.firstSheet(other);
      for (int sheet = 0, sheets = sheets(other); sheet < sheets; sheet++) {
        spectrum.load(first + sheet, values, own * sheets + sheet);
      }
    }
    spectrum.backward();
  }

  /** Adds the patches' copies of one or two planes to the pair, or fills them from it. */
  private void exchange(List<Planes> parts, int from, int to, boolean adding) {
    for (int own = from; own < to; own++) {
      float[] plane = own == from ? pair.real : pair.imaginary;
      for (Planes part : parts) {
        // A box that is longer than the cell has a plane more than once.
        int first = Math.floorMod(firstPlane + own - part.box().firstC(), mesh.points()[2]);
        for (int number = first; number < part.box().sizeC(); number += mesh.points()[2]) {
          float[] values = part.values()[Arrays.binarySearch(part.numbers(), number)];
          exchange(part.box(), values, plane, adding);
        }
      }
    }
  }

  private void exchange(Box box, float[] values, float[] plane, boolean adding) {
    int pointsA = mesh.points()[0];
    int pointsB = mesh.points()[1];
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
          mesh.kernel().stencil().add(values, inBox, plane, inPlane, run);
        } else {
          System.arraycopy(plane, inPlane, values, inBox, run);
        }
      }
      done += run;
    }
  }
}
