package dev.chareot.runtime.internal.measurement;

import dev.chareot.runtime.internal.scheduling.ChareAttachment;
import dev.chareot.runtime.internal.scheduling.Resident;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One chare's load and traffic in one phase. There may be millions, so it is kept small.
 *
 * <p>Measured load is sampled over whole cycles. The median of the last three samples is the
 * <em>recent</em> load, so that a pause for compilation or garbage collection does not steer a
 * balancer. Cores also change speed for longer than that, so the <em>settled</em> load is the mean
 * of the samples since the recent load last jumped.
 */
final class ChareMeter implements ChareAttachment {

  /** A recent load that is this many times the settled one, or the reverse, has jumped. */
  private static final float JUMP = 1.5f;

  /** Older samples fade from the mean, as if it were of this many. */
  private static final int MOST_SAMPLES = 16;

  private static final int MEDIAN_SAMPLES = 3;

  private double unsampledLoad;
  private float newest = Float.NaN;
  private float middle = Float.NaN;
  private float oldest = Float.NaN;
  private float settled;
  private int settledSamples;
  private long[] edges = EdgeCounters.EMPTY;

  /**
   * The traffic to targets that have no number, keyed by the address of a map's chare or by a
   * section.
   */
  private @Nullable Map<Object, Traffic> others;

  /** Bytes to a chare or a section, and from a section's reductions. */
  static final class Traffic {
    long bytesOut;
    long bytesBack;
    long messages;

    void addMessage(long bytes) {
      bytesOut += bytes;
      messages++;
    }

    boolean isEmpty() {
      return messages == 0 && bytesBack == 0;
    }
  }

  static ChareMeter of(Resident resident) {
    ChareMeter meter = (ChareMeter) resident.transientAttachment();
    if (meter == null) {
      meter = new ChareMeter();
      resident.transientAttachment(meter);
    }
    return meter;
  }

  /** Hands over what has been measured of a chare, which starts afresh. */
  static ChareMeter takeFrom(Resident resident) {
    ChareMeter taken = of(resident);
    resident.transientAttachment(null);
    return taken;
  }

  void addLoad(double load) {
    unsampledLoad += load;
  }

  void endSample() {
    boolean hasMedian = !Float.isNaN(oldest);
    oldest = middle;
    middle = newest;
    newest = (float) unsampledLoad;
    unsampledLoad = 0;
    float recent = recentSample();
    if (!hasMedian || recent > JUMP * settled || settled > JUMP * recent) {
      settled = recent;
      settledSamples = MEDIAN_SAMPLES - 1;
    } else {
      settledSamples = Math.min(MOST_SAMPLES, settledSamples + 1);
      float bounded = Math.max(settled / JUMP, Math.min(JUMP * settled, newest));
      settled += (bounded - settled) / (float) settledSamples;
    }
  }

  /**
   * The load in one step.
   *
   * @param recent whether to give the recent load, and not the settled one
   */
  double loadPerStep(int phaseSteps, int sampleSteps, boolean recent) {
    if (Float.isNaN(newest)) {
      return unsampledLoad / phaseSteps;
    }
    return (double) (recent ? recentSample() : settled) / sampleSteps;
  }

  private float recentSample() {
    // A pause only ever adds time, so of two samples the lower is the better.
    float lower = Float.isNaN(middle) ? newest : Math.min(newest, middle);
    return Float.isNaN(oldest)
        ? lower
        : Math.max(lower, Math.min(Math.max(newest, middle), oldest));
  }

  /** Counts a message to a target numbered as in {@link EdgeCounters}. */
  void addMessage(int target, long bytes) {
    edges = EdgeCounters.add(edges, target, bytes, 1);
  }

  /** Takes over the figures of a chare that has been deleted. */
  void absorb(ChareMeter other) {
    unsampledLoad += other.unsampledLoad;
    for (float sample : new float[] {other.newest, other.middle, other.oldest}) {
      unsampledLoad += Float.isNaN(sample) ? 0 : sample;
    }
    other.forEachEdge(
        (target, bytes, messages) -> edges = EdgeCounters.add(edges, target, bytes, messages));
    absorbOthers(other);
  }

  private void absorbOthers(ChareMeter other) {
    other
        .others()
        .forEach(
            (target, theirs) -> {
              Traffic traffic = trafficTo(target);
              traffic.bytesOut += theirs.bytesOut;
              traffic.bytesBack += theirs.bytesBack;
              traffic.messages += theirs.messages;
            });
  }

  ChareMeter copy() {
    ChareMeter copy = new ChareMeter();
    copy.unsampledLoad = unsampledLoad;
    copy.newest = newest;
    copy.middle = middle;
    copy.oldest = oldest;
    copy.settled = settled;
    copy.settledSamples = settledSamples;
    copy.edges = edges.clone();
    copy.absorbOthers(this);
    return copy;
  }

  void forEachEdge(EdgeCounters.Visitor visitor) {
    EdgeCounters.forEach(edges, visitor);
  }

  Map<Object, Traffic> others() {
    return others == null ? Map.of() : others;
  }

  Traffic trafficTo(Object addressOrSection) {
    if (others == null) {
      others = new LinkedHashMap<>();
    }
    return others.computeIfAbsent(addressOrSection, first -> new Traffic());
  }
}
