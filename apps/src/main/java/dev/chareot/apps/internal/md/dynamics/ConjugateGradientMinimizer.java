package dev.chareot.apps.internal.md.dynamics;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import org.jspecify.annotations.Nullable;

/**
 * The Polak-Ribière conjugate gradient method, with a secant line search. Each call examines one
 * evaluation of the forces and chooses where to evaluate next.
 */
@TypeTag("md.minimizer")
final class ConjugateGradientMinimizer {
  /** A force above this, in kcal/mol/Å, means a bad contact, which no line search copes with. */
  private static final double BAD_CONTACT = 2000;

  /**
   * The furthest that an atom moves along an axis, in Å: in the first trial, and in any one move.
   */
  private static final double FIRST_MOVE = 0.05;

  private static final double MAX_MOVE = 0.25;

  /** A line search ends when the slope has fallen to this fraction of its initial value. */
  private static final double SLOPE_REDUCTION = 0.3;

  private static final int MAX_TRIALS = 6;
  private static final double MAX_GROWTH = 4;

  /** A trial point stays at least this fraction of the bracket away from either end. */
  private static final double MARGIN = 0.05;

  /** The relative error that single-precision sums leave in the energy. */
  private static final double ROUNDING = 1e-7;

  /** A point of the line search. The slope is that of the energy, so it starts negative. */
  @TypeTag("md.minimizer-point")
  private record LinePoint(
      @MemberTag(1) double distance, @MemberTag(2) double energy, @MemberTag(3) double slope) {}

  /** The start of the current line search; null if none is under way. */
  @MemberTag(1)
  private @Nullable LinePoint start;

  @MemberTag(2)
  private LinePoint best = new LinePoint(0, 0, 0);

  @MemberTag(3)
  private LinePoint low = best;

  @MemberTag(4)
  private @Nullable LinePoint high;

  @MemberTag(5)
  private double startForceSquared;

  @MemberTag(6)
  private double distance;

  @MemberTag(7)
  private int trials;

  /**
   * Chooses the next move. With one step left it returns to the lowest point of the line, so that
   * the run ends there.
   */
  ControlCommand next(Observables observables, int stepsLeft) {
    boolean overflow = observables.energySum.overflow();
    if (start == null) {
      return overflow || observables.maxForce > BAD_CONTACT
          ? new ControlCommand.SteepestDescentStep()
          : startLine(observables, 0, 0);
    }
    LinePoint here =
        new LinePoint(
            distance,
            overflow ? Double.POSITIVE_INFINITY : observables.potential(),
            -observables.forceDotDirection);
    boolean lower = here.energy() <= best.energy() + ROUNDING * Math.abs(best.energy());
    best = lower ? here : best;
    if (stepsLeft == 1) {
      return moveTo(best.distance());
    }
    trials++;
    if (lower && Math.abs(here.slope()) <= SLOPE_REDUCTION * Math.abs(start.slope())) {
      double beta = (observables.forceSquared - observables.forceDotLineStart) / startForceSquared;
      return startLine(observables, Math.max(0, beta), distance);
    }
    if (trials > MAX_TRIALS) {
      return lower || trials > MAX_TRIALS + 1
          ? startLine(observables, 0, distance)
          : moveTo(best.distance());
    }
    return moveTo(nextTrial(here, lower, observables.maxDirection));
  }

  private double nextTrial(LinePoint here, boolean lower, double maxDirection) {
    LinePoint before = low;
    if (lower && here.slope() < 0) {
      low = here;
    } else {
      high = here;
    }
    if (high == null) {
      double furthest = Math.min(MAX_GROWTH * distance, distance + MAX_MOVE / maxDirection);
      return here.slope() > before.slope()
          ? Math.min(furthest, secantRoot(before, here))
          : furthest;
    }
    double width = high.distance() - low.distance();
    double guess = high.slope() > 0 ? secantRoot(low, high) : low.distance() + width / 2;
    return Math.max(
        low.distance() + MARGIN * width, Math.min(high.distance() - MARGIN * width, guess));
  }

  /** The distance at which the slope is zero, if it changes linearly through two points. */
  private static double secantRoot(LinePoint first, LinePoint second) {
    double run = second.distance() - first.distance();
    return first.distance() - first.slope() * run / (second.slope() - first.slope());
  }

  private ControlCommand moveTo(double place) {
    ControlCommand lineStep = new ControlCommand.LineSearchStep(place - distance);
    distance = place;
    return lineStep;
  }

  /**
   * Starts a new line search at the current point. The first trial goes as far as the previous
   * search went, if there was one.
   */
  private ControlCommand startLine(
      Observables observables, double wantedBeta, double lastDistance) {
    if (observables.forceSquared == 0) {
      start = null;
      return new ControlCommand.NewSearchDirection(0, 0);
    }
    boolean descends = observables.forceSquared + wantedBeta * observables.forceDotDirection > 0;
    double beta = descends ? wantedBeta : 0;
    double longest = observables.maxForce + beta * observables.maxDirection;
    double slope = -(observables.forceSquared + beta * observables.forceDotDirection);
    start = new LinePoint(0, observables.potential(), slope);
    best = start;
    low = start;
    high = null;
    trials = 0;
    startForceSquared = observables.forceSquared;
    distance = lastDistance > 0 ? Math.min(lastDistance, MAX_MOVE / longest) : FIRST_MOVE / longest;
    return new ControlCommand.NewSearchDirection(beta, distance);
  }
}
