package dev.chareot.apps.internal.md.constraints;

/**
 * The masses and the geometry of one kind of rigid water, and the constants that follow from them.
 */
final class WaterShape {
  /** The inverse mass of the oxygen. */
  final double heavy;

  /** The inverse mass of a hydrogen. */
  final double light;

  /** A hydrogen's share of the mass. */
  final double share;

  /** The oxygen's height above the centre of mass. */
  final double ra;

  /** The hydrogens' depth below the centre of mass. */
  final double rb;

  /** Half the distance between the hydrogens. */
  final double rc;

  final double perRa;

  // The inverse of the matrix that turns impulses along the three sides into rates of stretching.
  // The sides are the two legs, from the oxygen to each hydrogen, and the base between those.
  final double legOnItself;
  final double legOnOtherLeg;
  final double legOnBase;
  final double baseOnItself;

  private final double length;

  /** Takes the inverse masses, the length of a leg and the length of the base. */
  WaterShape(double heavy, double light, double length, double span) {
    double height = Math.sqrt(length * length - span * span / 4);
    this.heavy = heavy;
    this.light = light;
    this.length = length;
    this.share = heavy / (light + 2 * heavy);
    this.ra = 2 * share * height;
    this.rb = (1 - 2 * share) * height;
    this.rc = span / 2;
    this.perRa = 1 / ra;

    // By symmetry, the matrix splits into the legs' difference, and their sum with the base.
    double own = (heavy + light) * length * length;
    double other = heavy * (length * length - span * span / 2);
    double mixed = light * span * span / 2;
    double base = 2 * light * span * span;
    double determinant = (own + other) * base - 2 * mixed * mixed;
    this.legOnItself = (base / determinant + 1 / (own - other)) / 2;
    this.legOnOtherLeg = (base / determinant - 1 / (own - other)) / 2;
    this.legOnBase = -mixed / determinant;
    this.baseOnItself = (own + other) / determinant;
  }

  boolean matches(double otherHeavy, double otherLight, double otherLength, double span) {
    return heavy == otherHeavy && light == otherLight && length == otherLength && rc == span / 2;
  }
}
