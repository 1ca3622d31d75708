package dev.chareot.runtime.internal.migration;

import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.Clock;
import dev.chareot.runtime.internal.model.WaitList;
import dev.chareot.runtime.internal.transport.AsyncQuery;
import dev.chareot.runtime.internal.transport.CombiningQuery;
import dev.chareot.runtime.internal.transport.Tree;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Carries out a plan from the root. The orders go down the tree, and each worker answers along it
 * once all its chares have arrived.
 */
public final class MigrationRound {
  private static final Duration DEADLINE = Duration.ofMinutes(5);

  /** Progress is dated by when it is heard of, so the workers are asked this often. */
  private static final Duration QUERY_INTERVAL = Duration.ofSeconds(10);

  private final Tree tree;
  private final Clock clock;
  private boolean moving;
  private boolean askingForProgress;
  private long finished;
  private long lastProgressNanos;
  private long lastQueryNanos;

  private record Orders(List<MoveOrder> orders)
      implements AsyncQuery<MoveWindow, List<ChareAddress>> {
    @Override
    public Class<MoveWindow> protocol() {
      return MoveWindow.class;
    }

    @Override
    public void askAt(MoveWindow window, Consumer<List<ChareAddress>> reply) {
      window.execute(orders, reply);
    }
  }

  private record MoveProgress(long finished, WaitList waits) {}

  private record ProgressQuery() implements CombiningQuery<MoveWindow, MoveProgress> {
    @Override
    public Class<MoveWindow> protocol() {
      return MoveWindow.class;
    }

    @Override
    public void askAt(MoveWindow window, Consumer<MoveProgress> reply) {
      reply.accept(new MoveProgress(window.finished(), window.unconfirmed()));
    }

    @Override
    public MoveProgress combine(MoveProgress first, MoveProgress second) {
      first.waits().addAll(second.waits());
      return new MoveProgress(first.finished() + second.finished(), first.waits());
    }
  }

  public MigrationRound(Tree tree, Clock clock) {
    this.tree = tree;
    this.clock = clock;
  }

  /**
   * Sends the orders. The round before must be over.
   *
   * @param then gets the chares that could not move, once all others have arrived
   */
  public void start(List<MoveOrder> orders, Consumer<Set<ChareAddress>> then) {
    Map<Integer, List<MoveOrder>> byHost = MoveOrder.byHost(orders);
    tree.<List<ChareAddress>>scatterGather(
        worker -> new Orders(byHost.getOrDefault(worker, List.of())),
        watched(
            stayed ->
                then.accept(stayed.stream().flatMap(List::stream).collect(Collectors.toSet()))));
  }

  /** Starts a round whose orders the JVMs hold already, with the query that carries them out. */
  public <T> void start(CombiningQuery<?, T> carryOut, Consumer<T> then) {
    tree.reduce(carryOut, watched(then));
  }

  /** Starts the deadline's clock, which the result stops before it passes the answer on. */
  private <T> Consumer<T> watched(Consumer<T> then) {
    moving = true;
    lastProgressNanos = clock.nanoTime();
    lastQueryNanos = lastProgressNanos;
    return answer -> {
      moving = false;
      then.accept(answer);
    };
  }

  /** Fails a run whose chares have been on the move for too long, and names them. */
  public void checkDeadline() {
    if (!moving) {
      return;
    }
    long now = clock.nanoTime();
    if (askingForProgress && now - lastQueryNanos > DEADLINE.toNanos()) {
      throw stuck(new WaitList());
    }
    if (!askingForProgress && now - lastQueryNanos > QUERY_INTERVAL.toNanos()) {
      askingForProgress = true;
      lastQueryNanos = now;
      tree.reduce(new ProgressQuery(), this::judge);
    }
  }

  private void judge(MoveProgress progress) {
    askingForProgress = false;
    if (progress.finished() != finished) {
      finished = progress.finished();
      lastProgressNanos = clock.nanoTime();
    } else if (moving && lastQueryNanos - lastProgressNanos > DEADLINE.toNanos()) {
      throw stuck(progress.waits());
    }
  }

  private static AbortException stuck(WaitList waits) {
    return new AbortException(
        "no migration has finished for " + DEADLINE.toMinutes() + " minutes" + waits);
  }
}
