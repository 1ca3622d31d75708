package dev.chareot.apps.internal.md.pme;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The matrices in which one thread transforms planes and sheets. All the slabs that it runs share
 * them, so they stay in its cache. Nothing in them outlasts a call.
 *
 * @param pair two planes, as the real and the imaginary part
 * @param spectra the transform of each of those planes
 */
record TransformBuffers(
    PmeGrid pmeGrid, ComplexMatrix pair, ComplexMatrix[] spectra, ComplexMatrix sheet) {
  private static final ThreadLocal<@Nullable TransformBuffers> OF_THREAD = new ThreadLocal<>();

  @SuppressWarnings("ReferenceEquality") // A run has one grid.
  static TransformBuffers of(PmeGrid pmeGrid) {
    TransformBuffers buffers = OF_THREAD.get();
    if (buffers == null || buffers.pmeGrid != pmeGrid) {
      buffers = allocate(pmeGrid);
      OF_THREAD.set(buffers);
    }
    return buffers;
  }

  private static TransformBuffers allocate(PmeGrid pmeGrid) {
    int[] points = pmeGrid.points();
    PmeKernel kernel = pmeGrid.kernel();
    ComplexMatrix[] spectra = new ComplexMatrix[2];
    Arrays.setAll(spectra, half -> new ComplexMatrix(kernel, points[0], pmeGrid.halfSpectrum()));
    return new TransformBuffers(
        pmeGrid,
        new ComplexMatrix(kernel, points[1], points[0]),
        spectra,
        new ComplexMatrix(kernel, points[2], pmeGrid.halfSpectrum()));
  }
}
