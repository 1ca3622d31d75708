package dev.chareot.runtime.internal.transport;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** A tree of depth one: every worker talks straight to the root. */
public final class FlatTree implements Tree {
  private final Mailbox mailbox;
  private final int workers;
  private final Map<Long, OpenQuery<?>> open = new HashMap<>();
  private long nextQueryId;

  private record OpenQuery<T>(NavigableMap<Integer, T> answers, Consumer<List<T>> then) {}

  private interface Message extends Envelope<FlatTree> {
    @Override
    default Class<FlatTree> protocol() {
      return FlatTree.class;
    }
  }

  private record Request(long queryId, Query<?, ?> query) implements Message {
    @Override
    public void openAt(FlatTree tree) {
      Object answer = tree.mailbox.answer(query);
      Object sent = query.hasBulkyAnswer() ? new BulkyAnswer(answer) : answer;
      tree.sendToRoot(new Reply(queryId, tree.mailbox.self(), sent));
    }
  }

  private record Reply(long queryId, int from, Object answer) implements Message {
    @Override
    public void openAt(FlatTree root) {
      root.collect(this);
    }
  }

  public FlatTree(Mailbox mailbox, int workers) {
    this.mailbox = mailbox;
    this.workers = workers;
  }

  @Override
  public boolean isRoot() {
    return mailbox.self() == ROOT;
  }

  @Override
  public void sendToRoot(Envelope<?> envelope) {
    mailbox.send(ROOT, envelope);
  }

  @Override
  public void broadcast(Envelope<?> envelope) {
    for (int worker = 0; worker < workers; worker++) {
      mailbox.send(worker, envelope);
    }
  }

  @Override
  public <T> void scatterGather(
      IntFunction<? extends Query<?, T>> queries, Consumer<List<T>> then) {
    long queryId = nextQueryId++;
    open.put(queryId, new OpenQuery<>(new TreeMap<>(), then));
    for (int worker = 0; worker < workers; worker++) {
      mailbox.send(worker, new Request(queryId, queries.apply(worker)));
    }
  }

  @SuppressWarnings("unchecked") // The answers with a query's id are answers to that query.
  private <T> void collect(Reply reply) {
    OpenQuery<T> query = (OpenQuery<T>) requireNonNull(open.get(reply.queryId()));
    Object answer = reply.answer() instanceof BulkyAnswer bulky ? bulky.answer() : reply.answer();
    query.answers().put(reply.from(), (T) answer);
    if (query.answers().size() == workers) {
      open.remove(reply.queryId());
      query.then().accept(List.copyOf(query.answers().values()));
    }
  }
}
