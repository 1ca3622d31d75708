package dev.chareot.apps.internal.md.forces;

/** The empty contribution of a compute whose range does not act in this step. */
public record NoForces(PatchPositions patch) implements PatchForces {
  @Override
  public ForceSum emptySum() {
    return patch.emptySum();
  }

  @Override
  public void addTo(ForceSum sum) {}
}
