package dev.chareot.runtime.internal.migration;

import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.WaitList;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import dev.chareot.runtime.internal.transport.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Carries out a plan from the root: one order for each chare that moves, and one confirmation for
 * each order.
 */
public final class MigrationRound {
  private static final Duration DEADLINE = Duration.ofMinutes(5);

  private final Sender sender;
  private final Clock clock;
  private final Set<ChareAddress> unconfirmed = new LinkedHashSet<>();
  private Set<ChareAddress> stayed = new HashSet<>();
  private Consumer<Set<ChareAddress>> whenDone = none -> {};
  private long lastProgressNanos;

  /**
   * One chare's move.
   *
   * @param host the worker that reported the chare
   * @param origin the processor that the chare was on then
   * @param worker where it is to run: the processor's own worker or, for a loan, another of that
   *     JVM
   */
  public record Order(ChareAddress chare, int host, int origin, int processor, int worker) {}

  private record Orders(List<Order> orders) implements Envelope<Migrator> {
    @Override
    public Class<Migrator> protocol() {
      return Migrator.class;
    }

    @Override
    public void openAt(Migrator migrator) {
      orders.forEach(migrator::execute);
    }
  }

  record Confirmation(ChareAddress chare, boolean moved)
      implements ArrivalAction, Envelope<MigrationRound> {
    @Override
    public void arrived(Sender destination, Resident resident) {
      destination.send(Tree.ROOT, this);
    }

    @Override
    public Class<MigrationRound> protocol() {
      return MigrationRound.class;
    }

    @Override
    public void openAt(MigrationRound round) {
      round.confirm(chare, moved);
    }
  }

  public MigrationRound(Sender sender, Clock clock) {
    this.sender = sender;
    this.clock = clock;
  }

  /**
   * Sends the orders. The round before must be over.
   *
   * @param then gets the chares that could not move, once all others have arrived
   */
  public void start(List<Order> orders, Consumer<Set<ChareAddress>> then) {
    whenDone = then;
    stayed = new HashSet<>();
    lastProgressNanos = clock.nanoTime();
    Map<Integer, List<Order>> byWorker = new TreeMap<>();
    for (Order order : orders) {
      byWorker.computeIfAbsent(order.host(), first -> new ArrayList<>()).add(order);
      unconfirmed.add(order.chare());
    }
    byWorker.forEach((worker, own) -> sender.send(worker, new Orders(own)));
    finishIfConfirmed();
  }

  private void confirm(ChareAddress chare, boolean moved) {
    if (!moved) {
      stayed.add(chare);
    }
    unconfirmed.remove(chare);
    lastProgressNanos = clock.nanoTime();
    finishIfConfirmed();
  }

  private void finishIfConfirmed() {
    if (unconfirmed.isEmpty()) {
      Consumer<Set<ChareAddress>> then = whenDone;
      whenDone = none -> {};
      then.accept(stayed);
    }
  }

  /** Fails a run whose chares have been on the move for too long, and names them. */
  public void checkDeadline() {
    if (!unconfirmed.isEmpty() && clock.nanoTime() - lastProgressNanos > DEADLINE.toNanos()) {
      WaitList waits = new WaitList();
      unconfirmed.forEach(chare -> waits.add("the balancing point waits for", chare::toString));
      throw new AbortException(
          "no migration has finished for " + DEADLINE.toMinutes() + " minutes" + waits);
    }
  }
}
