package dev.chareot.runtime.internal.transport;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.model.Roster;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** One worker's node of the roster's tree. */
public final class SpanningTree implements Tree {
  private final Mailbox mailbox;
  private final Roster roster;
  private final int parent;
  private final int[] children;
  private final Map<Long, OpenQuery> open = new HashMap<>();
  private long nextQueryId;

  /** A query that waits for this worker's answer and for its children's, by their senders. */
  private record OpenQuery(
      Request request, NavigableMap<Integer, Object> answers, Consumer<Object> then) {}

  /** A worker's answer in a gather. */
  private record Answer(int worker, Object value) {}

  private interface Message extends Envelope<SpanningTree> {
    @Override
    default Class<SpanningTree> protocol() {
      return SpanningTree.class;
    }
  }

  /** Has the root broadcast an envelope for the program, which has no place in the tree. */
  public record ToAll(Envelope<?> envelope) implements Message {
    @Override
    public void openAt(SpanningTree root) {
      root.broadcast(envelope);
    }
  }

  private record Downward(Envelope<?> envelope) implements Message {
    @Override
    public void openAt(SpanningTree node) {
      node.sendDown(this);
      node.mailbox.openHere(envelope);
    }

    @Override
    public boolean counted() {
      return envelope.counted();
    }
  }

  /**
   * A query for a worker and all below it.
   *
   * @param query this worker's
   * @param below the queries of the workers below, if each has its own
   * @param combined whether the answers are combined, and not listed
   */
  private record Request(
      long id, AsyncQuery<?, ?> query, Map<Integer, AsyncQuery<?, ?>> below, boolean combined)
      implements Message {
    @Override
    public void openAt(SpanningTree node) {
      if (!node.isRoot()) {
        node.askChildren(this, answer -> node.reply(node.parent, this, answer));
      }
      node.mailbox.ask(
          query,
          answer ->
              node.reply(
                  node.mailbox.self(),
                  this,
                  combined ? answer : List.of(new Answer(node.mailbox.self(), answer))));
    }

    @Override
    public boolean counted() {
      return query.counted();
    }
  }

  private record Reply(long id, int from, Object answer, boolean counted) implements Message {
    @Override
    public void openAt(SpanningTree node) {
      node.collect(this);
    }
  }

  public SpanningTree(Mailbox mailbox, Roster roster) {
    this.mailbox = mailbox;
    this.roster = roster;
    this.parent = roster.parentOf(mailbox.self());
    this.children = roster.childrenOf(mailbox.self());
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
    sendDown(new Downward(envelope));
    mailbox.send(ROOT, envelope);
  }

  private void sendDown(Downward message) {
    for (int child : children) {
      mailbox.sendAtOnce(child, message);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // The answers with a query's id are answers to that query.
  public <T> void reduce(CombiningQuery<?, T> query, Consumer<T> then) {
    start(new Request(nextQueryId++, query, Map.of(), true), answer -> then.accept((T) answer));
  }

  @Override
  public <T> void gather(AsyncQuery<?, T> query, Consumer<List<T>> then) {
    start(
        new Request(nextQueryId++, query, Map.of(), false),
        answers -> then.accept(inOrder(answers)));
  }

  @Override
  public <T> void scatterGather(
      IntFunction<? extends AsyncQuery<?, T>> queries, Consumer<List<T>> then) {
    AsyncQuery<?, T> own = queries.apply(ROOT);
    Map<Integer, AsyncQuery<?, ?>> below = new TreeMap<>();
    for (int worker = ROOT + 1; worker < roster.workers(); worker++) {
      below.put(worker, queries.apply(worker));
    }
    start(new Request(nextQueryId++, own, below, false), answers -> then.accept(inOrder(answers)));
  }

  @SuppressWarnings("unchecked") // As in reduce().
  private static <T> List<T> inOrder(Object answers) {
    return ((List<Answer>) answers)
        .stream()
            .sorted(Comparator.comparingInt(Answer::worker))
            .map(answer -> (T) answer.value())
            .toList();
  }

  private void start(Request request, Consumer<Object> then) {
    askChildren(request, then);
    mailbox.send(ROOT, request);
  }

  private void askChildren(Request request, Consumer<Object> then) {
    open.put(request.id(), new OpenQuery(request, new TreeMap<>(), then));
    Map<Integer, Map<Integer, AsyncQuery<?, ?>>> byChild = new HashMap<>();
    request
        .below()
        .forEach(
            (worker, query) ->
                byChild
                    .computeIfAbsent(childAbove(worker), child -> new TreeMap<>())
                    .put(worker, query));
    for (int child : children) {
      Map<Integer, AsyncQuery<?, ?>> below = byChild.get(child);
      mailbox.sendAtOnce(
          child,
          below == null
              ? request
              : new Request(request.id(), requireNonNull(below.remove(child)), below, false));
    }
  }

  private int childAbove(int worker) {
    int above = roster.parentOf(worker);
    return above == mailbox.self() ? worker : childAbove(above);
  }

  private void reply(int to, Request request, Object answer) {
    boolean compress = request.query().hasBulkyAnswer() && !roster.together(to, mailbox.self());
    mailbox.sendAtOnce(
        to,
        new Reply(
            request.id(),
            mailbox.self(),
            compress ? new BulkyAnswer(answer) : answer,
            request.counted()));
  }

  private void collect(Reply reply) {
    OpenQuery query = requireNonNull(open.get(reply.id()));
    query
        .answers()
        .put(
            reply.from(),
            reply.answer() instanceof BulkyAnswer bulky ? bulky.answer() : reply.answer());
    if (query.answers().size() > children.length) {
      open.remove(reply.id());
      query.then().accept(combine(query.request(), query.answers().values()));
    }
  }

  @SuppressWarnings("unchecked") // As in reduce().
  private static Object combine(Request request, Collection<Object> answers) {
    if (request.combined()) {
      return answers.stream()
          .reduce(((CombiningQuery<?, Object>) request.query())::combine)
          .orElseThrow();
    }
    List<Answer> all = new ArrayList<>();
    answers.forEach(some -> all.addAll((List<Answer>) some));
    return all;
  }
}
