package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import org.jspecify.annotations.Nullable;

/**
 * Conjugate gradients, after Polak and Ribière, with a secant search along each line. Each call
 * judges one evaluation of the forces and chooses the next.
 */
@TypeTag("md.minimizer")
final class Minimizer {
  /** A force above this is a bad contact, which no line search copes with, in kcal/mol/Å. */
  private static final double BAD_CONTACT = 2000;

  /** The furthest that the first trial, and any one move, takes an atom along an axis, in Å. */
  private static final double FIRST_MOVE = 0.05;

  private static final double MAX_MOVE = 0.25;

  /** A line is done when its slope has fallen to this part of the first. */
  private static final double FLAT = 0.3;

  private static final int MAX_TRIALS = 6;
  private static final double MAX_GROWTH = 4;

  /** A trial keeps this part of a bracket away from its ends. */
  private static final double MARGIN = 0.05;

  /** Single-precision sums blur the energy by about this part. */
  private static final double ROUNDING = 1e-7;

  /** A place on the line. The slope is the energy's, so it starts negative. */
  @TypeTag("md.minimizer-point")
  private record Point(
      @MemberTag(1) double distance, @MemberTag(2) double energy, @MemberTag(3) double slope) {}

  /** Null while there is no line. */
  @MemberTag(1)
  private @Nullable Point start;

  @MemberTag(2)
  private Point best = new Point(0, 0, 0);

  @MemberTag(3)
  private Point low = best;

  @MemberTag(4)
  private @Nullable Point high;

  @MemberTag(5)
  private double startForceSquared;

  @MemberTag(6)
  private double distance;

  @MemberTag(7)
  private int trials;

  /** With one step left, it makes sure that the run ends at the best place that it has seen. */
  Directive next(Readings readings, int stepsLeft) {
    boolean overflow = readings.tally.overflow();
    if (start == null) {
      return overflow || readings.maxForce > BAD_CONTACT
          ? new Directive.Relieve()
          : turn(readings, 0, 0);
    }
    Point here =
        new Point(
            distance,
            overflow ? Double.POSITIVE_INFINITY : readings.potential(),
            -readings.forceAlongDirection);
    boolean lower = here.energy() <= best.energy() + ROUNDING * Math.abs(best.energy());
    best = lower ? here : best;
    if (stepsLeft == 1) {
      return slideTo(best.distance());
    }
    trials++;
    if (lower && Math.abs(here.slope()) <= FLAT * Math.abs(start.slope())) {
      double memory = (readings.forceSquared - readings.forceAlongMemory) / startForceSquared;
      return turn(readings, Math.max(0, memory), distance);
    }
    if (trials > MAX_TRIALS) {
      return lower || trials > MAX_TRIALS + 1
          ? turn(readings, 0, distance)
          : slideTo(best.distance());
    }
    return slideTo(nextTrial(here, lower, readings.maxDirection));
  }

  private double nextTrial(Point here, boolean lower, double maxDirection) {
    Point before = low;
    if (lower && here.slope() < 0) {
      low = here;
    } else {
      high = here;
    }
    if (high == null) {
      double furthest = Math.min(MAX_GROWTH * distance, distance + MAX_MOVE / maxDirection);
      return here.slope() > before.slope() ? Math.min(furthest, flatPlace(before, here)) : furthest;
    }
    double width = high.distance() - low.distance();
    double guess = high.slope() > 0 ? flatPlace(low, high) : low.distance() + width / 2;
    return Math.max(
        low.distance() + MARGIN * width, Math.min(high.distance() - MARGIN * width, guess));
  }

  /** Where the slope is zero, if it changes evenly. */
  private static double flatPlace(Point first, Point second) {
    double run = second.distance() - first.distance();
    return first.distance() - first.slope() * run / (second.slope() - first.slope());
  }

  private Directive slideTo(double place) {
    Directive slide = new Directive.Slide(place - distance);
    distance = place;
    return slide;
  }

  /**
   * Starts a line here, and first tries as far along it as the last line went, if there was one.
   */
  private Directive turn(Readings readings, double wantedMemory, double lastDistance) {
    if (readings.forceSquared == 0) {
      start = null;
      return new Directive.Turn(0, 0);
    }
    boolean descends = readings.forceSquared + wantedMemory * readings.forceAlongDirection > 0;
    double memory = descends ? wantedMemory : 0;
    double longest = readings.maxForce + memory * readings.maxDirection;
    double slope = -(readings.forceSquared + memory * readings.forceAlongDirection);
    start = new Point(0, readings.potential(), slope);
    best = start;
    low = start;
    high = null;
    trials = 0;
    startForceSquared = readings.forceSquared;
    distance = lastDistance > 0 ? Math.min(lastDistance, MAX_MOVE / longest) : FIRST_MOVE / longest;
    return new Directive.Turn(memory, distance);
  }
}
