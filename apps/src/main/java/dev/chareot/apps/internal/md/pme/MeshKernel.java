package dev.chareot.apps.internal.md.pme;

import dev.chareot.runtime.JvmLocal;

/** The inner loops of PME, in plain Java or on vector instructions. */
@JvmLocal
public record MeshKernel(ColumnTransform.Factory transforms, Stencil stencil) {
  public static final MeshKernel PLAIN = new MeshKernel(LibraryTransform::new, new PlainStencil());
}
