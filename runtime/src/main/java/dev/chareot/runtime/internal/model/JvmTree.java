package dev.chareot.runtime.internal.model;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * Lays a spanning tree over JVMs, with JVM 0 at the top. The JVMs below each one are cut into a few
 * compact groups of equal size, and each group hangs from its member that is nearest. So the tree
 * is as shallow as its branches allow, and most of its edges are short.
 */
final class JvmTree {
  static final int NO_PARENT = -1;

  /** Two halvings give each JVM at most four children. */
  private static final int HALVINGS = 2;

  private final IntBinaryOperator distance;
  private final int[] parents;

  private JvmTree(int jvms, IntBinaryOperator distance) {
    this.distance = distance;
    this.parents = new int[jvms];
  }

  /** Returns the parent of each JVM. */
  static int[] parents(int jvms, IntBinaryOperator distance) {
    JvmTree tree = new JvmTree(jvms, distance);
    tree.parents[0] = NO_PARENT;
    tree.hang(0, IntStream.range(1, jvms).boxed().toList(), HALVINGS);
    return tree.parents;
  }

  private void hang(int parent, List<Integer> group, int halvings) {
    if (group.isEmpty()) {
      return;
    }
    if (halvings > 0) {
      List<Integer> line = alongLongestAxis(group);
      hang(parent, line.subList(0, line.size() / 2), halvings - 1);
      hang(parent, line.subList(line.size() / 2, line.size()), halvings - 1);
      return;
    }
    int head = Collections.min(group, byDistanceFrom(parent));
    parents[head] = parent;
    hang(head, group.stream().filter(jvm -> jvm != head).toList(), HALVINGS);
  }

  private List<Integer> alongLongestAxis(List<Integer> group) {
    int end = Collections.max(group, byDistanceFrom(group.get(0)));
    int otherEnd = Collections.max(group, byDistanceFrom(end));
    return group.stream()
        .sorted(
            Comparator.comparingInt(
                jvm -> distance.applyAsInt(otherEnd, jvm) - distance.applyAsInt(end, jvm)))
        .toList();
  }

  private Comparator<Integer> byDistanceFrom(int origin) {
    return Comparator.comparingInt(jvm -> distance.applyAsInt(origin, jvm));
  }
}
