package dev.chareot.balancers.internal.topo.cost;

import dev.chareot.balancers.internal.bound.PigeonholeBound;
import java.util.Arrays;

/**
 * How much load the processors can take. Loads are scaled so that the mean processor has 1, and a
 * processor's <em>time</em> is its load over its speed.
 *
 * @param speeds scaled to a mean of 1
 * @param backgrounds the load that each has without any chare
 * @param target the time that the busiest processors are brought down to, where that is cheap
 * @param ceiling the time that no processor may exceed, whatever the cost in traffic
 * @param quantum a load that every chare's is a multiple of; 0 if there is none to speak of
 */
public record ProcessorCapacities(
    double[] speeds, double[] backgrounds, double target, double ceiling, double quantum) {
  /** Loads that differ by less than this are equal but for rounding. */
  public static final double ROUNDING = 1e-11;

  /**
   * Sets the ceiling at the limit, or where the chares are too coarse for that, at the least time
   * that {@link PigeonholeBound} allows.
   *
   * @param headroom the part of the allowed imbalance that is left unspent
   */
  static ProcessorCapacities of(
      double[] speeds, double[] backgrounds, double[] loads, double limit, double headroom) {
    double[] rising = loads.clone();
    Arrays.sort(rising);
    // A chare that is too heavy on its own gets a processor to itself, and must not raise the
    // ceiling of the others.
    double lowest = PigeonholeBound.leastPeak(rising, speeds.length, 2) / fastest(speeds);
    double target = 1 + (1 - headroom) * (limit - 1);
    return new ProcessorCapacities(
        speeds, backgrounds, Math.max(target, lowest), Math.max(limit, lowest), quantum(rising));
  }

  static double fastest(double[] speeds) {
    double fastest = 0;
    for (double speed : speeds) {
      fastest = Math.max(fastest, speed);
    }
    return fastest;
  }

  private static double quantum(double[] rising) {
    double lowest = 0;
    for (double load : rising) {
      if (lowest == 0) {
        lowest = load;
      } else if (Math.abs(load - lowest * Math.rint(load / lowest)) >= ROUNDING) {
        return 0;
      }
    }
    return lowest > 0 ? lowest : 1;
  }

  /** The part of a processor's room at the target time that whole chares can fill. */
  public double usableRoom(int processor) {
    double room = room(processor, target) + ROUNDING;
    return quantum > 0 ? room - room % quantum : room;
  }

  /** The time that uses up a share of the headroom: the target for 0, and the ceiling for 1. */
  public double withHeadroomUsed(double share) {
    return target + share * (ceiling - target);
  }

  /** The longest time of a processor that has a load of chares, given each one's load. */
  public double peak(double[] loads) {
    double peak = 0;
    for (int processor = 0; processor < loads.length; processor++) {
      if (loads[processor] > ROUNDING) {
        peak = Math.max(peak, (loads[processor] + backgrounds[processor]) / speeds[processor]);
      }
    }
    return peak;
  }

  /** The load of chares that brings a processor to a time; 0 if it is there without them. */
  public double room(int processor, double time) {
    return Math.max(0, time * speeds[processor] - backgrounds[processor]);
  }
}
