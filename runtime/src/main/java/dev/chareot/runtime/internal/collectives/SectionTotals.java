package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.location.Routed;
import dev.chareot.runtime.internal.messaging.Payload;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.naming.SectionHandle;
import dev.chareot.runtime.internal.quiescence.Waits;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins the pieces of section reductions, where their results are wanted. */
@TypeTag("chareot.section-totals")
final class SectionTotals {
  @MemberTag(1)
  private final Map<Key, Partial> totals = new LinkedHashMap<>();

  @TypeTag("chareot.section-reduction-key")
  private record Key(@MemberTag(1) SectionHandle<?> section, @MemberTag(2) int tag) {}

  /** One worker's contributions. */
  record Piece(SectionHandle<?> section, int tag, Partial partial) implements Payload {
    /** The root completes the reductions whose result is not for one chare. */
    @Override
    public void openAt(Worker root) {
      root.reductionRoot().add(this);
    }
  }

  /** Adds a piece, and returns the total if that completes it. */
  @Nullable Partial add(Piece piece) {
    Key key = new Key(piece.section(), piece.tag());
    Partial total = totals.merge(key, piece.partial(), Partial::merge);
    if (total.count() > piece.section().size()) {
      throw new Abort(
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

  void describeWaits(Waits waits) {
    totals.forEach(
        (key, total) ->
            waits.add(
                "reductions over a " + key.section() + " lack contributions",
                () ->
                    "tag %d has %d of %d"
                        .formatted(key.tag(), total.count(), key.section().size())));
  }

  /** Takes a piece to the chare that gets the result, so that it crosses the network only once. */
  static final class ToReceiver extends Routed {
    private final Piece piece;

    ToReceiver(Target.One receiver, int sender, Piece piece) {
      super(receiver.address(), receiver.incarnation(), sender);
      this.piece = piece;
    }

    @Override
    protected void deliver(Worker worker, Resident receiver) {
      Partial total = receiver.rare().sectionTotals.add(piece);
      if (total != null) {
        worker
            .metering()
            .meterOf(receiver)
            .addReduction(piece.section(), total.complete(worker, receiver));
      }
      worker.stopwatch().forget();
    }

    @Override
    protected String describe() {
      return "the result of a reduction over a " + piece.section();
    }
  }
}
