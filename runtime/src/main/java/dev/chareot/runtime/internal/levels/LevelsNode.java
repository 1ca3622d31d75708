package dev.chareot.runtime.internal.levels;

import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.exchange.ExchangeNode;
import dev.chareot.runtime.internal.measurement.LoadMonitor;
import dev.chareot.runtime.internal.measurement.PhaseTotals;
import dev.chareot.runtime.internal.measurement.WorkerFigures;
import dev.chareot.runtime.internal.migration.MoveOrder;
import dev.chareot.runtime.internal.migration.MoveWindow;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.transport.CombiningQuery;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One worker's part in a run in levels. A JVM's first worker also does that of the whole JVM. */
public final class LevelsNode {
  private final Sender sender;
  private final LoadMonitor monitor;
  private final MoveWindow window;
  private final int first;
  private final int workers;
  private final JvmTasks tasks;
  private final Map<Long, SortedMap<Integer, WorkerFigures>> handedIn = new HashMap<>();
  private final Set<ChareAddress> stayed = new HashSet<>();
  private int movingWorkers;
  private Runnable whenMoved = () -> {};
  private Listener listener = new Listener() {};

  /**
   * The root's ear in its own JVM. In the others nothing is asked of it, and it has nothing to do.
   */
  interface Listener {
    default Optional<Mapping> map(CoarseProblem problem) {
      return Optional.empty();
    }

    default boolean isPlanAbandoned() {
      return false;
    }

    default void scored(PhaseTotals totals) {}

    default void planned(JvmTasks.Planned plan) {}
  }

  private interface Message extends Envelope<LevelsNode> {
    @Override
    default Class<LevelsNode> protocol() {
      return LevelsNode.class;
    }
  }

  /** A query whose answers are added up. */
  private interface Count<T> extends CombiningQuery<LevelsNode, T> {
    @Override
    default Class<LevelsNode> protocol() {
      return LevelsNode.class;
    }
  }

  /** Only the root sends this, to itself. */
  record Listen(Listener root) implements Message {
    @Override
    public void openAt(LevelsNode node) {
      node.listener = root;
    }
  }

  record StopTimeline() implements Message {
    @Override
    public void openAt(LevelsNode node) {
      node.monitor.stopTimeline();
    }
  }

  record CountChares() implements Count<Long> {
    @Override
    public void askAt(LevelsNode node, Consumer<Long> reply) {
      reply.accept(node.monitor.countChares());
    }

    @Override
    public Long combine(Long some, Long others) {
      return some + others;
    }
  }

  /**
   * Starts a task. A worker answers once it has handed in its figures.
   *
   * @param settings null once every JVM has them
   */
  record Start(long session, LevelsTask task, @Nullable LevelsSettings settings)
      implements Count<Boolean> {
    @Override
    public void askAt(LevelsNode node, Consumer<Boolean> reply) {
      node.start(this);
      reply.accept(true);
    }

    @Override
    public Boolean combine(Boolean some, Boolean others) {
      return true;
    }
  }

  /** Carries out the last plan. */
  record CarryOut() implements Count<MoveCounts> {
    @Override
    public void askAt(LevelsNode node, Consumer<MoveCounts> reply) {
      node.carryOut(reply);
    }

    @Override
    public MoveCounts combine(MoveCounts some, MoveCounts others) {
      return some.plus(others);
    }
  }

  private record HandIn(Start start, int worker, WorkerFigures figures) implements Message {
    @Override
    public void openAt(LevelsNode node) {
      node.collect(this);
    }
  }

  private record OwnOrders(List<MoveOrder> orders) implements Message {
    @Override
    public void openAt(LevelsNode node) {
      node.window.execute(orders, stayed -> node.sender.send(node.first, new Moved(stayed)));
    }
  }

  private record Moved(List<ChareAddress> stayed) implements Message {
    @Override
    public void openAt(LevelsNode node) {
      node.stayed.addAll(stayed);
      node.movingWorkers--;
      node.finishIfMoved();
    }
  }

  public LevelsNode(
      Sender sender,
      LoadMonitor monitor,
      MoveWindow window,
      ExchangeNode exchange,
      JvmContext context) {
    Roster roster = context.roster();
    this.sender = sender;
    this.monitor = monitor;
    this.window = window;
    this.first = roster.firstWorkerOf(roster.jvmOf(sender.self()));
    this.workers = roster.workersOf(roster.jvmOf(sender.self())).length;
    this.tasks = new JvmTasks(context, exchange);
  }

  private void start(Start start) {
    monitor.stopTimeline();
    if (start.task() instanceof LevelsTask.Score score) {
      sender.send(
          first,
          new HandIn(start, sender.self(), monitor.endPhase(score.step(), score.forBalancer())));
    } else if (!((LevelsTask.Plan) start.task()).isFromEndedPhase()) {
      sender.send(first, new HandIn(start, sender.self(), monitor.currentFigures(true)));
    } else if (sender.self() == first) {
      run(start, List.of());
    }
  }

  private void collect(HandIn handIn) {
    Start start = handIn.start();
    if (start.settings() != null) {
      tasks.configure(start.settings());
    }
    SortedMap<Integer, WorkerFigures> figures =
        handedIn.computeIfAbsent(start.session(), none -> new TreeMap<>());
    figures.put(handIn.worker(), handIn.figures());
    if (figures.size() == workers) {
      handedIn.remove(start.session());
      run(start, List.copyOf(figures.values()));
    }
  }

  private void run(Start start, List<WorkerFigures> figures) {
    if (start.task() instanceof LevelsTask.Score score) {
      tasks.score(start.session(), score, figures, totals -> totals.ifPresent(listener::scored));
    } else {
      tasks.plan(
          start.session(),
          (LevelsTask.Plan) start.task(),
          figures,
          listener::map,
          listener::isPlanAbandoned,
          listener::planned);
    }
  }

  private void carryOut(Consumer<MoveCounts> reply) {
    JvmOrders own = tasks.takeOrders();
    Map<Integer, List<MoveOrder>> byHost = MoveOrder.byHost(own.orders());
    movingWorkers = byHost.size();
    whenMoved = () -> reply.accept(own.counted(stayed));
    byHost.forEach((worker, orders) -> sender.send(worker, new OwnOrders(orders)));
    finishIfMoved();
  }

  private void finishIfMoved() {
    if (movingWorkers == 0) {
      whenMoved.run();
      whenMoved = () -> {};
      stayed.clear();
    }
  }
}
