package dev.chareot.apps.internal.md.pme;

import dev.chareot.apps.internal.md.system.Prefetch;
import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.NoCopy;
import dev.chareot.runtime.TypeTag;
import java.util.List;

/**
 * The data that two slabs exchange in the FFT's transpose. For each plane of {@code planeOwner} and
 * each sheet of {@code sheetOwner}, it has a row of real parts and then a row of imaginary parts.
 */
@TypeTag("md.pme-block")
@NoCopy
public record TransposeBlock(
    @MemberTag(1) int planeOwner,
    @MemberTag(2) int sheetOwner,
    @MemberTag(3) double[] cellScale,
    @MemberTag(4) float[] values) {

  static void prefetch(List<TransposeBlock> blocks) {
    for (int i = 0; i < blocks.size(); i++) {
      Prefetch.lines(blocks.get(i).values);
    }
  }
}
