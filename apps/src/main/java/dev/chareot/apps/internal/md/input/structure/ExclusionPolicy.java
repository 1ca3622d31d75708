package dev.chareot.apps.internal.md.input.structure;

/** Which bonded neighbours the ordinary nonbonded sum leaves out. */
public enum ExclusionPolicy {
  NONE(0),
  ONE_TWO(1),
  ONE_THREE(2),
  ONE_FOUR(3),
  /** The only policy under which 1-4 pairs use their own parameters. */
  SCALED_ONE_FOUR(3);

  private final int bondsApart;

  ExclusionPolicy(int bondsApart) {
    this.bondsApart = bondsApart;
  }

  /** Atoms joined by this many bonds, or fewer, are left out. */
  int bondsApart() {
    return bondsApart;
  }
}
