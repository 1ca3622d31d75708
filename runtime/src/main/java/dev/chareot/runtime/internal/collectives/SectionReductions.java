package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.invocation.SectionHandle;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.WaitList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins the pieces of section reductions, where their results are wanted. */
@TypeTag("chareot.section-totals")
final class SectionReductions {
  @MemberTag(1)
  private final Map<Key, PartialReduction> totals = new LinkedHashMap<>();

  @TypeTag("chareot.section-reduction-key")
  private record Key(@MemberTag(1) SectionHandle<?> section, @MemberTag(2) int tag) {}

  /** One worker's contributions to a section's reduction. */
  record Piece(SectionHandle<?> section, int tag, PartialReduction partial) {}

  /** Adds a piece, and returns the total if that completes it. */
  @Nullable PartialReduction add(Piece piece, CollectiveListener listener) {
    Key key = new Key(piece.section(), piece.tag());
    PartialReduction total =
        totals.merge(key, piece.partial(), (ours, theirs) -> ours.merge(theirs, listener));
    if (total.count() > piece.section().size()) {
      throw new AbortException(
          "a %s with %d members got %d contributions with tag %d"
              .formatted(piece.section(), piece.section().size(), total.count(), piece.tag()));
    }
    return total.count() == piece.section().size() ? totals.remove(key) : null;
  }

  void addUnfinishedTo(List<UnfinishedReduction> found) {
    totals.forEach(
        (key, total) ->
            found.add(new UnfinishedReduction(key.section(), key.tag(), total.callback())));
  }

  boolean isEmpty() {
    return totals.isEmpty();
  }

  void describeWaits(WaitList waits) {
    totals.forEach(
        (key, total) ->
            waits.add(
                "reductions over a " + key.section() + " lack contributions",
                () ->
                    "tag %d has %d of %d"
                        .formatted(key.tag(), total.count(), key.section().size())));
  }
}
