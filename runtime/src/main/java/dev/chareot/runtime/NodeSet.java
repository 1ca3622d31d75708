package dev.chareot.runtime;

import java.util.BitSet;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some nodes of a machine, by number, written as in {@code 0,2,4-7}. Immutable. */
public final class NodeSet {
  /** No machine has more nodes. */
  private static final int MOST_NODES = 1 << 20;

  private static final Pattern RANGE =
      Pattern.compile("\\s*(\\d{1,9})\\s*(?:-\\s*(\\d{1,9})\\s*)?");

  private final BitSet nodes;

  private NodeSet(BitSet nodes) {
    this.nodes = nodes;
  }

  /**
   * These nodes, which may be none.
   *
   * @throws IllegalArgumentException if no machine has a node of such a number
   */
  public static NodeSet of(int... nodes) {
    BitSet set = new BitSet();
    for (int node : nodes) {
      set.set(checked(node));
    }
    return new NodeSet(set);
  }

  /**
   * Reads numbers and ranges between commas.
   *
   * @throws IllegalArgumentException with words fit to show a user, if the text is no such list or
   *     names a node twice
   */
  public static NodeSet parse(String text) {
    BitSet set = new BitSet();
    for (String part : text.split(",", -1)) {
      Matcher range = RANGE.matcher(part);
      if (!range.matches()) {
        throw new IllegalArgumentException(
            "give a node's number, or a list such as 0,2,4-7, not '" + text + "'");
      }
      int first = checked(Integer.parseInt(range.group(1)));
      int last = range.group(2) == null ? first : checked(Integer.parseInt(range.group(2)));
      if (last < first) {
        throw new IllegalArgumentException("the range " + part.strip() + " runs backwards");
      }
      int repeated = set.nextSetBit(first);
      if (repeated >= 0 && repeated <= last) {
        throw new IllegalArgumentException("node " + repeated + " is named twice");
      }
      set.set(first, last + 1);
    }
    return new NodeSet(set);
  }

  private static int checked(int node) {
    if (node < 0 || node >= MOST_NODES) {
      throw new IllegalArgumentException("no machine has a node " + node);
    }
    return node;
  }

  /** The number of nodes. */
  public int size() {
    return nodes.cardinality();
  }

  /** Whether there are no nodes. */
  public boolean isEmpty() {
    return nodes.isEmpty();
  }

  /** The nodes in rising order. */
  public IntStream stream() {
    return nodes.stream();
  }

  /**
   * What one of several JVMs gets when they share these nodes out: a run of them or, if there are
   * more JVMs than nodes, one node in turn.
   *
   * @param jvm from 0 to below {@code jvms}
   */
  public NodeSet share(int jvm, int jvms) {
    long size = size();
    if (size == 0) {
      return this;
    }
    long from = jvms > size ? jvm % size : size * jvm / jvms;
    long to = jvms > size ? from + 1 : size * (jvm + 1) / jvms;
    return of(stream().limit(to).skip(from).toArray());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NodeSet set && nodes.equals(set.nodes);
  }

  @Override
  public int hashCode() {
    return nodes.hashCode();
  }

  /** The shortest text that {@link #parse} reads as these nodes; empty if there are none. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",");
    for (int first = nodes.nextSetBit(0); first >= 0; ) {
      int end = nodes.nextClearBit(first);
      text.add(end - first == 1 ? Integer.toString(first) : first + "-" + (end - 1));
      first = nodes.nextSetBit(end);
    }
    return text.toString();
  }
}
