package dev.chareot.apps.internal.md.pme;

/** Moves values between atoms and the grid points around them. It serves every thread. */
public interface Stencil {
  /** How many floats past its last point a plane must have, for vectors to run over. */
  int overrun();

  /** Adds a run of one array's values to another's. */
  default void add(float[] source, int from, float[] target, int to, int length) {
    for (int i = 0; i < length; i++) {
      target[to + i] += source[from + i];
    }
  }

  /** Works out the atoms' weights and slopes from their fractions. */
  default void weigh(Footprints atoms) {
    for (int i = 0; i < atoms.fractions().length; i++) {
      Splines.weigh(
          atoms.order(), atoms.fractions()[i], atoms.weights(), atoms.slopes(), i * atoms.order());
    }
  }

  /** Adds the atoms' charges to a box's planes. */
  void spread(Footprints atoms, Box box, float[][] planes);

  /** Writes, for each atom, the potential's gradient by its grid coordinates. */
  void interpolate(Footprints atoms, Box box, float[][] planes, float[] gradients);
}
