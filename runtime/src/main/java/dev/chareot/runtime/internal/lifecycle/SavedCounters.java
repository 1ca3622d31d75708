package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;

/**
 * The counts that a restored worker must go on from.
 *
 * @param created the chares that there have ever been
 * @param incarnation the latest
 * @param serialBound above every serial number that a worker has drawn
 */
@TypeTag("chareot.worker-totals")
record SavedCounters(
    @MemberTag(1) long created, @MemberTag(2) int incarnation, @MemberTag(3) long serialBound) {

  SavedCounters plus(SavedCounters other) {
    return new SavedCounters(
        created + other.created,
        Math.max(incarnation, other.incarnation),
        Math.max(serialBound, other.serialBound));
  }
}
