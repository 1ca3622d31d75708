package dev.chareot.runtime.internal.serialization;

import dev.chareot.runtime.internal.serialization.ObjectHasher.ShallowHash;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Digests object graphs of any depth. Transient fields and {@code JvmLocal} objects are left out,
 * and so is the state of a JDK class that cannot move. One thread owns it.
 *
 * <p>An object's hash is its own data plus a term for each reference, as in a Merkle tree. Objects
 * in a cycle cannot wait for each other, so each strongly connected component (Tarjan, 1972) is
 * hashed as a whole, by colour refinement. Neither depends on the order of the visit.
 */
public final class GraphDigest {
  /** Each round tells an object in a cycle of those that are one reference further from it. */
  private static final int REFINEMENTS = 8;

  /** An object is remembered only if hashing it again would take more visits than this. */
  private static final int CHEAP_VISITS = 32;

  private static final int BYTES_PER_VISIT = 32;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final ObjectHasher hasher;
  private final Deque<Node> path = new ArrayDeque<>();

  /** The objects whose hash is not final yet. */
  private final List<Node> unsettled = new ArrayList<>();

  private IdentityHashMap<Object, Node> known = new IdentityHashMap<>();
  private boolean partial;

  private static final class Node {
    final @Nullable Object value;
    final boolean ordered;

    /** Its place among the unsettled, and the earliest place that it leads back to. */
    final int place;

    int lowest;
    Iterator<? extends @Nullable Object> references;

    /** The number of the reference that is being visited; always 0 if their order means nothing. */
    int position;

    long hash;
    long visits;
    boolean settled;
    List<Edge> inCycle = List.of();

    Node(@Nullable Object value, ShallowHash shallow, int place) {
      this.value = value;
      this.ordered = shallow.ordered();
      this.place = place;
      this.lowest = place;
      this.references = shallow.references().iterator();
      this.hash = shallow.hash();
      this.visits = 1 + shallow.bytes() / BYTES_PER_VISIT;
    }
  }

  private record Edge(int position, Node to) {}

  public GraphDigest(SerializerRegistry types) {
    this.hasher = new ObjectHasher(types);
  }

  public long of(@Nullable Object root) {
    Node first = begin(root);
    while (!path.isEmpty()) {
      Node node = path.element();
      if (node.references.hasNext()) {
        node.position += node.ordered ? 1 : 0;
        visit(node, node.references.next());
      } else {
        end(path.pop());
      }
    }
    if (!known.isEmpty()) {
      known = new IdentityHashMap<>();
    }
    partial = hasher.takePartial();
    return first.hash;
  }

  /** Whether the last graph had state that its digest leaves out, and that would not move. */
  public boolean wasPartial() {
    return partial;
  }

  /** The fields of each of the program's classes that has been met, by the class's name. */
  public Map<String, String> schemas() {
    return Map.copyOf(hasher.schemas());
  }

  private void visit(Node from, @Nullable Object value) {
    Node earlier = known.get(value);
    Node node = earlier != null ? earlier : begin(value);
    if (earlier != null || node.settled) {
      link(from, node);
    }
  }

  private Node begin(@Nullable Object value) {
    Node node = new Node(value, hasher.hash(value), unsettled.size());
    if (node.references.hasNext()) {
      known.put(value, node);
      unsettled.add(node);
      path.push(node);
    } else {
      settle(node);
      if (node.visits > CHEAP_VISITS) {
        known.put(value, node);
      }
    }
    return node;
  }

  private void end(Node node) {
    node.references = Collections.emptyIterator();
    if (node.lowest == node.place) {
      List<Node> component = unsettled.subList(node.place, unsettled.size());
      if (node.inCycle.isEmpty()) {
        settle(node);
        if (node.visits <= CHEAP_VISITS) {
          known.remove(node.value);
        }
      } else {
        settleCycle(component);
      }
      component.clear();
    }
    if (!path.isEmpty()) {
      link(path.element(), node);
    }
  }

  private static void link(Node from, Node to) {
    if (to.settled) {
      from.hash += term(from.position, to.hash);
      from.visits += to.visits > CHEAP_VISITS ? 1 : to.visits;
      return;
    }
    from.lowest = Math.min(from.lowest, to.lowest);
    if (from.inCycle.isEmpty()) {
      from.inCycle = new ArrayList<>(2);
    }
    from.inCycle.add(new Edge(from.position, to));
  }

  private static void settle(Node node) {
    node.hash = mix(node.hash);
    node.settled = true;
  }

  private static void settleCycle(List<Node> members) {
    long[] colours = new long[members.size()];
    for (int round = 0; round < REFINEMENTS; round++) {
      Arrays.setAll(colours, member -> refined(members.get(member)));
      for (int member = 0; member < colours.length; member++) {
        members.get(member).hash = colours[member];
      }
    }
    // Equal members count once, so that it does not matter whether they are one object.
    long whole = 0;
    Arrays.sort(colours);
    for (int i = 0; i < colours.length; i++) {
      whole += i > 0 && colours[i] == colours[i - 1] ? 0 : mix(colours[i]);
    }
    for (Node member : members) {
      member.hash += whole;
      member.inCycle = List.of();
      settle(member);
    }
  }

  private static long refined(Node node) {
    long colour = node.hash;
    for (Edge edge : node.inCycle) {
      colour += term(edge.position(), edge.to().hash);
    }
    return mix(colour);
  }

  private static long term(int position, long hash) {
    return mix(hash + (position + 1L) * GOLDEN_RATIO);
  }

  /**
   * Spreads each bit over all 64, with Stafford's thirteenth variant of MurmurHash3's last step.
   */
  static long mix(long bits) {
    long mixed = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }
}
