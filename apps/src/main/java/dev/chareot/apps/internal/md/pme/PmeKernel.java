package dev.chareot.apps.internal.md.pme;

import dev.chareot.runtime.JvmLocal;

/** The inner loops of PME, in plain Java or on vector instructions. */
@JvmLocal
public record PmeKernel(ColumnFft.Factory transforms, SpreadingKernel spreading) {
  public static final PmeKernel SCALAR =
      new PmeKernel(JTransformsFft::new, new ScalarSpreadingKernel());
}
