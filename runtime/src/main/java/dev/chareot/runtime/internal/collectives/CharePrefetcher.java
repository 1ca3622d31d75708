package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.location.LocationDirectory;
import dev.chareot.runtime.internal.location.Router;
import dev.chareot.runtime.internal.model.MemberList;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.serialization.ReferenceFields;

/**
 * Brings the next receivers of a multicast into the cache. Reaching a chare's state takes a chain
 * of cache misses, which can cost more than a small chare's work; in these short loops the misses
 * of many chares overlap. Java has no prefetch instruction, so each object's class is read.
 */
final class CharePrefetcher {
  /** How many receivers are prefetched at a time. */
  static final int BATCH = 32;

  private static final int MAX_FIELDS = 8;

  private final Router router;

  /** Means nothing, but keeps the compiler from dropping the reads. */
  @SuppressWarnings("UnusedVariable")
  private int sink;

  CharePrefetcher(Router router) {
    this.router = router;
  }

  void prefetch(MemberList members, int from) {
    LocationDirectory directory = router.directory(members.collection());
    int to = Math.min(members.size(), from + BATCH);
    int read = 0;
    for (int i = from; i < to; i++) {
      Resident resident = directory.resident(members.get(i));
      if (resident != null) {
        Object attachment = resident.transientAttachment();
        read += attachment != null && attachment.getClass() == resident.chare().getClass() ? 1 : 0;
      }
    }
    for (int i = from; i < to; i++) {
      Resident resident = directory.resident(members.get(i));
      if (resident != null) {
        read += touchFields(resident.chare());
      }
    }
    sink = read;
  }

  private static int touchFields(Object chare) {
    ReferenceFields fields = ReferenceFields.of(chare.getClass());
    int read = 0;
    for (int field = 0; field < Math.min(MAX_FIELDS, fields.count()); field++) {
      read +=
          fields.read(field, chare) instanceof TaggedGather<?> gather ? gather.firstCapacity() : 0;
    }
    return read;
  }
}
