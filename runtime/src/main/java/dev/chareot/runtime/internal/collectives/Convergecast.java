package dev.chareot.runtime.internal.collectives;

import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Sender;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * One worker's part in combining a numbered series of contributions on their way up the tree.
 *
 * <p>Chares move, so no worker knows how many contributions to wait for. Instead each keeps a
 * <em>watermark</em>: the first number that some chare on it, or below it, has yet to contribute
 * to. It holds back the pieces from that number on, and tells its parent whenever the mark rises.
 * So each number costs one report for each edge of the tree. A chare that arrives from behind only
 * causes a further report, since the root adds up weights and does not mind how many it gets. And
 * once every chare has contributed, every mark is past that number, so nothing stays held.
 *
 * <p>The workers of the root's JVM hold nothing back, since their reports cross no network.
 *
 * @param <V> a piece, which is the combination of some contributions
 */
public final class Convergecast<V> {
  /** The mark of a subtree that has no chares. */
  private static final int NONE_LEFT = Integer.MAX_VALUE;

  private final Sender sender;
  private final int parent;
  private final boolean holdsBack;
  private final BinaryOperator<V> combine;
  private final Function<Report<V>, Envelope<?>> wrap;
  private final NavigableMap<Integer, V> held = new TreeMap<>();

  /** How many of this worker's chares have each number as their next. */
  private final NavigableMap<Integer, Integer> charesAt = new TreeMap<>();

  private final Map<Integer, ChildMark> children = new HashMap<>();
  private boolean started;
  private boolean changed;
  private int reportedMark;
  private long reports;

  private record ChildMark(long serial, int mark) {}

  /** The combination of some contributions with one number. */
  public record Piece<V>(int number, V value) {}

  /**
   * What a worker tells its parent.
   *
   * @param serial orders the reports of one worker, which may overtake each other
   * @param forced whether the pieces must go on to the root, complete or not
   */
  public record Report<V>(int from, long serial, int mark, List<Piece<V>> pieces, boolean forced) {}

  /**
   * Creates a series.
   *
   * @param wrap makes the envelope that takes a report to the same series on the parent
   */
  public Convergecast(
      Sender sender,
      Roster roster,
      BinaryOperator<V> combine,
      Function<Report<V>, Envelope<?>> wrap) {
    this.sender = sender;
    this.parent = roster.parentOf(sender.self());
    this.holdsBack = !roster.together(sender.self(), Tree.ROOT);
    this.combine = combine;
    this.wrap = wrap;
    for (int child : roster.childrenOf(sender.self())) {
      children.put(child, new ChildMark(0, 0));
    }
  }

  /** Notes that this worker has its first chares. Until then it holds everything back. */
  public void start() {
    started = true;
    changed = true;
  }

  /** Counts a chare that is now here, with the number of its next contribution. */
  public void enter(int next) {
    if (holdsBack) {
      charesAt.merge(next, 1, Integer::sum);
      changed = true;
    }
  }

  public void leave(int next) {
    if (holdsBack) {
      charesAt.computeIfPresent(next, (number, chares) -> chares == 1 ? null : chares - 1);
      changed = true;
    }
  }

  /** Notes that a chare has contributed to a number. */
  public void advance(int number) {
    leave(number);
    enter(number + 1);
  }

  public void add(int number, V piece) {
    held.merge(number, piece, combine);
    changed = true;
  }

  /** Takes in a child's report, on any worker but the root. */
  public void receive(Report<V> report) {
    children.merge(
        report.from(),
        new ChildMark(report.serial(), report.mark()),
        (known, told) -> told.serial() > known.serial() ? told : known);
    report.pieces().forEach(piece -> add(piece.number(), piece.value()));
    changed = true;
    if (report.forced()) {
      flushAll();
    }
    flush();
  }

  /**
   * Reports the pieces that are below the watermark, and the mark itself if the parent needs it.
   */
  public void flush() {
    if (!changed) {
      return;
    }
    changed = false;
    int mark = mark();
    SortedMap<Integer, V> due = held.headMap(mark);
    boolean isNews = mark > reportedMark || (mark < reportedMark && reportedMark == NONE_LEFT);
    if (!due.isEmpty() || (holdsBack && isNews)) {
      report(mark, due, false);
    }
  }

  /** Sends every piece on to the root, which must know of unfinished series in a quiescent run. */
  public void flushAll() {
    if (holdsPieces()) {
      report(mark(), held, true);
    }
  }

  public boolean holdsPieces() {
    return !held.isEmpty();
  }

  private int mark() {
    if (!holdsBack) {
      return NONE_LEFT;
    }
    int mark = charesAt.isEmpty() ? NONE_LEFT : charesAt.firstKey();
    for (ChildMark child : children.values()) {
      mark = Math.min(mark, child.mark());
    }
    return started ? mark : 0;
  }

  private void report(int mark, SortedMap<Integer, V> due, boolean forced) {
    List<Piece<V>> pieces = new ArrayList<>(due.size());
    due.forEach((number, value) -> pieces.add(new Piece<>(number, value)));
    due.clear();
    reportedMark = mark;
    Envelope<?> envelope = wrap.apply(new Report<>(sender.self(), ++reports, mark, pieces, forced));
    if (holdsBack) {
      sender.sendAtOnce(parent, envelope);
    } else {
      sender.send(parent, envelope);
    }
  }
}
