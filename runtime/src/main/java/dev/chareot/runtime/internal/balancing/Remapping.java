package dev.chareot.runtime.internal.balancing;

import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.messaging.Envelope;
import dev.chareot.runtime.internal.migration.Mover;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.quiescence.Waits;
import dev.chareot.runtime.internal.run.Abort;
import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Resident;
import dev.chareot.runtime.internal.worker.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Carries out a plan: one order for each chare that moves, and one confirmation for each order. */
final class Remapping {
  private static final Duration DEADLINE = Duration.ofMinutes(5);

  private final Worker root;
  private final Map<Integer, List<Order>> ordersByWorker = new TreeMap<>();
  private final Set<Address> unconfirmed = new LinkedHashSet<>();
  private final Map<Address, PhaseLog.Departure> departures = new LinkedHashMap<>();
  private long lastNewsNanos;
  private Runnable whenDone = () -> {};

  private record Order(Address chare, int processor) {}

  private record Orders(List<Order> orders) implements Envelope {
    @Override
    public void openAt(Worker worker) {
      orders.forEach(order -> obey(worker, order));
    }
  }

  private record Confirmation(Address chare, boolean moved) implements Mover.Landing, Envelope {
    @Override
    public void landed(Worker destination, Resident resident) {
      destination.send(Run.ROOT, this);
    }

    @Override
    public void openAt(Worker root) {
      root.balancingPoints().remapping().confirm(chare, moved);
    }
  }

  Remapping(Worker root, PhaseLog.Ended phase, Mapping plan) {
    this.root = root;
    List<WorkerReport.Entry> chares = phase.vertices().chares();
    for (int vertex = 0; vertex < chares.size(); vertex++) {
      WorkerReport.Entry chare = chares.get(vertex);
      if (plan.processorOf(vertex) != chare.processor()) {
        ordersByWorker
            .computeIfAbsent(root.run().workerOf(chare.processor()), first -> new ArrayList<>())
            .add(new Order(chare.address(), plan.processorOf(vertex)));
        unconfirmed.add(chare.address());
        departures.put(
            chare.address(),
            new PhaseLog.Departure(
                chare.address(), chare.processor(), phase.graph().sizeBytes(vertex)));
      }
    }
  }

  void start(Runnable then) {
    whenDone = then;
    lastNewsNanos = root.nanoTime();
    ordersByWorker.forEach((worker, orders) -> root.send(worker, new Orders(orders)));
    if (unconfirmed.isEmpty()) {
      then.run();
    }
  }

  /** Runs on the worker that reported the chare, which may since have left it or been pinned. */
  private static void obey(Worker worker, Order order) {
    Resident resident = worker.router().resident(order.chare());
    if (resident == null
        || !worker.mover().isFree(resident)
        || !worker
            .mover()
            .tryMove(resident, order.processor(), new Confirmation(order.chare(), true))) {
      worker.send(Run.ROOT, new Confirmation(order.chare(), false));
    }
  }

  private void confirm(Address chare, boolean moved) {
    if (!moved) {
      departures.remove(chare);
    }
    unconfirmed.remove(chare);
    lastNewsNanos = root.nanoTime();
    if (unconfirmed.isEmpty()) {
      whenDone.run();
    }
  }

  PhaseLog.Entrance price(double balanceMs) {
    return new PhaseLog.Entrance(List.copyOf(departures.values()), balanceMs);
  }

  void checkDeadline() {
    if (root.nanoTime() - lastNewsNanos > DEADLINE.toNanos()) {
      Waits waits = new Waits();
      unconfirmed.forEach(chare -> waits.add("the balancing point waits for", chare::toString));
      throw new Abort("no migration has finished for " + DEADLINE.toMinutes() + " minutes" + waits);
    }
  }
}
