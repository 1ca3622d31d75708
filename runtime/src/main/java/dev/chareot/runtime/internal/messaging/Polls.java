package dev.chareot.runtime.internal.messaging;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.run.Run;
import dev.chareot.runtime.internal.worker.Worker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** The questions that the root has put to every worker. */
public final class Polls {
  private final Worker root;
  private final Map<Long, Open<?>> open = new HashMap<>();
  private long tickets;

  /** Runs on each worker. It may travel to another JVM, so it is never a lambda. */
  public interface Query<T> {
    T answerAt(Worker worker);
  }

  public Polls(Worker root) {
    this.root = root;
  }

  /** Asks all the same, and later hands over the answers, in the workers' order. */
  public <T> void askAll(Query<T> query, Consumer<List<T>> then) {
    askEach(worker -> query, then);
  }

  /** As {@link #askAll}, with a query of its own for each worker. */
  public <T> void askEach(IntFunction<Query<T>> queries, Consumer<List<T>> then) {
    long ticket = tickets++;
    open.put(ticket, new Open<>(new TreeMap<>(), then));
    for (int worker = 0; worker < root.run().workers(); worker++) {
      root.send(worker, new Ask(ticket, queries.apply(worker)));
    }
  }

  @SuppressWarnings("unchecked") // A ticket's answers are those of its query.
  private <T> void collect(Reply reply) {
    Open<T> poll = (Open<T>) requireNonNull(open.get(reply.ticket()));
    poll.answers().put(reply.from(), (T) reply.answer());
    if (poll.answers().size() == root.run().workers()) {
      open.remove(reply.ticket());
      poll.then().accept(List.copyOf(poll.answers().values()));
    }
  }

  private record Open<T>(NavigableMap<Integer, T> answers, Consumer<List<T>> then) {}

  private record Ask(long ticket, Query<?> query) implements Envelope {
    @Override
    public void openAt(Worker worker) {
      worker.send(Run.ROOT, new Reply(ticket, worker.id(), query.answerAt(worker)));
    }
  }

  private record Reply(long ticket, int from, Object answer) implements Envelope {
    @Override
    public void openAt(Worker root) {
      root.polls().collect(this);
    }
  }
}
