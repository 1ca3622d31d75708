package dev.chareot.runtime.internal.handover;

import dev.chareot.runtime.internal.model.Regrouping;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Takes a roster's workers, from the root, through the giving up of their chares. */
public final class Handover {
  private static final long MEGABYTE = 1 << 20;

  private final Tree tree;
  private final Roster roster;
  private final IntToLongFunction roomOfNewcomer;

  /**
   * Creates the root's end.
   *
   * @param roomOfNewcomer the free heap of a JVM that joins, by its new number
   */
  public Handover(Tree tree, Roster roster, IntToLongFunction roomOfNewcomer) {
    this.tree = tree;
    this.roster = roster;
    this.roomOfNewcomer = roomOfNewcomer;
  }

  /**
   * Starts a handover. No message may be in flight.
   *
   * @param then is told what leaves its JVM, after which the workers must be replaced; or why
   *     something cannot, after which they go on
   */
  public void start(Regrouping change, Consumer<Departures> then) {
    tree.gather(
        new Evacuation.Count(change),
        counts -> {
          List<Map<Integer, List<ShareOut.Quota>>> quotas = ShareOut.of(change, counts);
          tree.<Departures>scatterGather(
              worker -> new Evacuation.Choose(quotas.get(worker)),
              answers -> checkRoom(change, Departures.sum(answers), then));
        });
  }

  /** A JVM that ran out of memory now would take chares along that may be in no checkpoint. */
  private void checkRoom(Regrouping change, Departures all, Consumer<Departures> then) {
    IntUnaryOperator jvmAfter =
        worker ->
            roster.isFirstInJvm(worker) ? change.jvmAfter()[roster.jvmOf(worker)] : Regrouping.GONE;
    tree.<Long>scatterGather(
        worker ->
            new Evacuation.FindRoom(all.bytesByJvm().getOrDefault(jvmAfter.applyAsInt(worker), 0L)),
        answers -> {
          Map<Integer, Long> room = new HashMap<>();
          IntStream.range(0, answers.size())
              .forEach(worker -> room.put(jvmAfter.applyAsInt(worker), answers.get(worker)));
          conclude(all.obstacle() == null ? withinRoom(all, room) : all, then);
        });
  }

  private Departures withinRoom(Departures all, Map<Integer, Long> room) {
    for (Map.Entry<Integer, Long> incoming : all.bytesByJvm().entrySet()) {
      long free = room.computeIfAbsent(incoming.getKey(), roomOfNewcomer::applyAsLong);
      if (incoming.getValue() > free) {
        return Departures.impossible(
            "%d MB of chares would go to a JVM that has room for %d MB; raise its -Xmx, or add JVMs"
                .formatted(incoming.getValue() / MEGABYTE, free / MEGABYTE));
      }
    }
    return all;
  }

  private void conclude(Departures all, Consumer<Departures> then) {
    tree.<Boolean>gather(
        all.obstacle() == null ? new Evacuation.Evacuate() : new Evacuation.CallOff(),
        answers -> then.accept(all));
  }
}
