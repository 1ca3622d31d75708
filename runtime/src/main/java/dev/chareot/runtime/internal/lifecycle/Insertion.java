package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.Callback;
import dev.chareot.runtime.internal.model.ProgramSend;
import dev.chareot.runtime.internal.model.StableNames;
import dev.chareot.runtime.internal.scheduling.Membership;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries a new chare to its home. It goes by way of the root if the chare must enrol there. */
public final class Insertion implements Envelope<ChareLifecycle>, ProgramSend {
  private static final int EVERY_MEMBERSHIP = -1;

  private final Resident newcomer;
  private final @Nullable Callback<Boolean> confirmation;

  /** A bit for each of the worker's memberships that the newcomer has yet to join. */
  private int unjoined = EVERY_MEMBERSHIP;

  /**
   * Creates an insertion. The callback, if there is one, is called once the chare is in its place.
   */
  public Insertion(Resident newcomer, @Nullable Callback<Boolean> confirmation) {
    this.newcomer = newcomer;
    this.confirmation = confirmation;
  }

  /**
   * Joins the memberships that the new chare can inherit from its inserter, and returns the worker
   * to send this insertion to first.
   */
  int inheritFrom(Resident inserter, List<Membership> memberships) {
    unjoined = 0;
    for (int i = 0; i < memberships.size(); i++) {
      Membership membership = memberships.get(i);
      if (membership.counts(newcomer) && !membership.inherit(inserter, newcomer)) {
        unjoined |= 1 << i;
      }
    }
    return needsRoot() ? Tree.ROOT : newcomer.address().homeWorker();
  }

  boolean needsRoot() {
    return unjoined != 0;
  }

  /** Joins the remaining memberships. It is called on the root. */
  void enrol(List<Membership> memberships) {
    for (int i = 0; i < memberships.size(); i++) {
      if ((unjoined & (1 << i)) != 0 && memberships.get(i).counts(newcomer)) {
        Membership membership = memberships.get(i);
        int start = membership.enrol(newcomer.collection(), 1);
        membership.begin(newcomer, start);
        membership.confirm(start, 1, 1);
      }
    }
    unjoined = 0;
  }

  @Override
  public String kind() {
    return "insertions into " + StableNames.labelOf(newcomer.collection().entryType());
  }

  @Override
  public Object content() {
    return List.of(newcomer.address(), newcomer.chare());
  }

  @Override
  public Class<ChareLifecycle> protocol() {
    return ChareLifecycle.class;
  }

  @Override
  public void openAt(ChareLifecycle lifecycle) {
    lifecycle.receive(this);
  }

  Resident newcomer() {
    return newcomer;
  }

  void confirm() {
    if (confirmation != null) {
      confirmation.send(true);
    }
  }
}
