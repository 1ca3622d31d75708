package dev.chareot.balancers.internal.files;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Translates between vertex numbers from 0 and the labels that a file gives its vertices. */
public final class VertexLabels {
  /** What {@link #vertexOf} returns for a number that is no vertex's label. */
  public static final int NONE = -1;

  private final int count;
  private final long base;
  private final long[] listed;
  private final Map<Long, Integer> vertices = new HashMap<>();

  private VertexLabels(int count, long base, long[] listed) {
    this.count = count;
    this.base = base;
    this.listed = listed;
    for (int vertex = 0; vertex < listed.length; vertex++) {
      vertices.putIfAbsent(listed[vertex], vertex);
    }
  }

  /** Labels that count up from a base. */
  static VertexLabels counting(int count, long base) {
    return new VertexLabels(count, base, new long[0]);
  }

  /** Any labels. A repeated one stands for its first vertex. */
  static VertexLabels listing(long[] labels) {
    return new VertexLabels(labels.length, 0, labels);
  }

  public int count() {
    return count;
  }

  public long of(int vertex) {
    return listed.length > 0 ? listed[vertex] : base + Objects.checkIndex(vertex, count);
  }

  public int vertexOf(long label) {
    if (listed.length > 0) {
      return vertices.getOrDefault(label, NONE);
    }
    return label >= base && label < base + count ? (int) (label - base) : NONE;
  }
}
