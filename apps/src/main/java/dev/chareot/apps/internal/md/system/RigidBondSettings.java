package dev.chareot.apps.internal.md.system;

/**
 * Which bonds to hydrogen are constrained to their length, and how tightly. Rigid water keeps its
 * angle too.
 *
 * @param tolerance the error allowed in a length, in Å
 * @param iterations the most iterations that RATTLE may take to reach the tolerance
 */
public record RigidBondSettings(Scope scope, double tolerance, int iterations) {
  /** Which bonds to hydrogen are constrained. */
  public enum Scope {
    NONE,
    WATER,
    ALL
  }
}
