package dev.chareot.runtime.internal.handover;

import dev.chareot.runtime.internal.model.Regrouping;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Takes a roster's workers, from the root, through the giving up of their chares. */
public final class Handover {
  private final Tree tree;

  public Handover(Tree tree) {
    this.tree = tree;
  }

  /**
   * Starts a handover. No message may be in flight.
   *
   * @param then is told what leaves its JVM, after which the workers must be replaced; or why
   *     something cannot, after which they go on
   */
  public void start(Regrouping change, Consumer<Evacuation.Departures> then) {
    tree.gather(
        new Evacuation.Count(change),
        counts -> {
          List<Map<Integer, List<ShareOut.Quota>>> quotas = ShareOut.of(change, counts);
          tree.<Evacuation.Departures>scatterGather(
              worker -> new Evacuation.Choose(quotas.get(worker)),
              answers ->
                  conclude(
                      answers.stream().reduce(Evacuation.Departures::plus).orElseThrow(), then));
        });
  }

  private void conclude(Evacuation.Departures all, Consumer<Evacuation.Departures> then) {
    tree.<Boolean>gather(
        all.obstacle() == null ? new Evacuation.Evacuate() : new Evacuation.CallOff(),
        answers -> then.accept(all));
  }
}
