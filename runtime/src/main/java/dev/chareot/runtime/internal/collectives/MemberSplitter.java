package dev.chareot.runtime.internal.collectives;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.MemberList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Splits a section's members among workers, in time that does not depend on how many workers there
 * are.
 */
final class MemberSplitter {
  /** Is empty between calls. */
  private MemberList.@Nullable Builder[] byWorker = {};

  /** The members for one worker. */
  record Part(int worker, MemberList members) {}

  /** Returns a part for each worker that gets any members. */
  List<Part> split(MemberList members, ToIntFunction<ChareAddress> workerOf) {
    if (byWorker.length == 0) {
      byWorker = new MemberList.Builder[members.collection().roster().workers()];
    }
    List<Integer> workers = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      ChareAddress member = members.get(i);
      int worker = workerOf.applyAsInt(member);
      if (byWorker[worker] == null) {
        byWorker[worker] = new MemberList.Builder(members.collection());
        workers.add(worker);
      }
      byWorker[worker].add(member);
    }
    List<Part> parts = new ArrayList<>(workers.size());
    for (int worker : workers) {
      parts.add(new Part(worker, requireNonNull(byWorker[worker]).build()));
      byWorker[worker] = null;
    }
    return parts;
  }
}
