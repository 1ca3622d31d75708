package dev.chareot.apps.internal.md.pme;

import dev.chareot.apps.internal.md.system.Prefetch;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;
import java.util.List;

/**
 * The planes of a patch's box that lie in one slab. They carry charge to the slab, and come back
 * holding the potential.
 *
 * @param cellScale the cell's size divided by its initial size, along x, y and z
 * @param numbers each plane's index in the box
 */
@TypeTag("md.pme-planes")
@NoCopy
public record GridPlanes(
    @MemberTag(1) int patch,
    @MemberTag(2) int slab,
    @MemberTag(3) double[] cellScale,
    @MemberTag(4) GridBox box,
    @MemberTag(5) int[] numbers,
    @MemberTag(6) float[][] values) {

  static void prefetch(List<GridPlanes> parts) {
    for (int i = 0; i < parts.size(); i++) {
      GridPlanes part = parts.get(i);
      Prefetch.lines(part.numbers, part.numbers.length);
      for (float[] plane : part.values) {
        Prefetch.lines(plane);
      }
    }
  }
}
