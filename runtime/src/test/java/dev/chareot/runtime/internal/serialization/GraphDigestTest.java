package dev.chareot.runtime.internal.serialization;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collections;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GraphDigestTest {
  private final GraphDigest digest = new GraphDigest(new SerializerRegistry(GraphDigestTest.class));

  /** It hashes by identity, so no two sets of vertices have the same order. */
  static final class Vertex {
    final Set<Vertex> near = new HashSet<>();
    final Map<Vertex, Integer> weights = new HashMap<>();
    Vertex next;
    int label;
    transient long cache = System.nanoTime();
  }

  private static List<Vertex> randomGraph(long seed) {
    Random random = new Random(seed);
    List<Vertex> all = Stream.generate(Vertex::new).limit(1 + random.nextInt(60)).toList();
    for (int i = 0; i < all.size(); i++) {
      Vertex vertex = all.get(i);
      vertex.label = i;
      if (i > 0) {
        all.get(random.nextInt(i)).near.add(vertex);
      }
      for (int edge = random.nextInt(3); edge > 0; edge--) {
        vertex.weights.put(all.get(random.nextInt(all.size())), edge);
      }
    }
    return all;
  }

  @Test
  void randomGraphsDigestAlikeUntilAVertexOrAnEdgeChanges() {
    for (long seed = 0; seed < 200; seed++) {
      List<Vertex> graph = randomGraph(seed);
      long first = digest.of(graph.get(0));
      assertThat(digest.of(randomGraph(seed).get(0))).as("seed %d", seed).isEqualTo(first);

      Vertex last = graph.get(graph.size() - 1);
      last.label++;
      long relabelled = digest.of(graph.get(0));
      last.next = last;
      assertThat(List.of(first, relabelled, digest.of(graph.get(0)))).doesNotHaveDuplicates();
    }
  }

  @Test
  void sharingDoesNotShowAndCostsNoTime() {
    assertThat(digest.of(Collections.nCopies(3, new int[500])))
        .isEqualTo(digest.of(List.of(new int[500], new int[500], new int[500])));
    Object doubled = "leaf";
    for (int level = 0; level < 200; level++) {
      doubled = new Object[] {doubled, doubled};
    }
    assertThat(digest.of(doubled)).isNotEqualTo(digest.of(((Object[]) doubled)[0]));
  }

  @Test
  void theFarEndOfALongChainOrRingShows() {
    Vertex head = new Vertex();
    Vertex last = head;
    for (int i = 0; i < 100_000; i++) {
      last.next = new Vertex();
      last = last.next;
    }
    List<Long> digests = new ArrayList<>();
    for (Vertex end : new Vertex[] {null, head}) {
      for (int label = 0; label < 2; label++) {
        last.next = end;
        last.label = label;
        digests.add(digest.of(head));
      }
    }
    assertThat(digests).doesNotHaveDuplicates();
  }

  @Test
  void orderShowsOnlyWhereItIsThePrograms() {
    Set<Integer> sparse = new HashSet<>(1024);
    IntStream.of(1, 17, 100).forEach(sparse::add);
    assertThat(digest.of(sparse)).isEqualTo(digest.of(Set.of(100, 17, 1)));
    assertThat(
            Stream.of(
                    List.of(1, 2),
                    List.of(2, 1),
                    List.of(1L, 2L),
                    Map.of(1, 2, 3, 4),
                    Map.of(1, 4, 3, 2),
                    new LinkedHashSet<>(List.of(3, 4)),
                    new LinkedHashSet<>(List.of(4, 3)))
                .map(digest::of))
        .doesNotHaveDuplicates();
  }

  @Test
  void whatCannotMoveIsDigestedAsFarAsItCanBeRead() {
    assertThat(digest.of(List.of(new Thread(), constant(1))))
        .isEqualTo(digest.of(List.of(new Thread(), constant(1))))
        .isNotEqualTo(digest.of(List.of(new Thread(), constant(2))));
    assertThat(digest.wasPartial()).isTrue();
  }

  static final class ScaledTable extends HashMap<String, Integer> {
    private static final long serialVersionUID = 1;
    final int scale;

    ScaledTable(int scale) {
      this.scale = scale;
    }
  }

  @Test
  void theDataOfBuffersCalendarsAndSubclassesOfMapsShow() {
    List<IntFunction<Object>> makers =
        List.of(
            number -> DoubleBuffer.wrap(new double[] {number / 10.0}),
            number -> FloatBuffer.wrap(new float[] {number / 10f}),
            number -> new GregorianCalendar(2000 + number, Calendar.MAY, 1),
            ScaledTable::new);
    for (IntFunction<Object> maker : makers) {
      assertThat(digest.of(maker.apply(1)))
          .isEqualTo(digest.of(maker.apply(1)))
          .isNotEqualTo(digest.of(maker.apply(2)));
    }
  }

  private static DoubleSupplier constant(double value) {
    return () -> value;
  }

  /** Checkpoints hold digests, so this value must stay, on every JDK. */
  @Test
  void aDigestIsTheSameInEveryJvm() {
    Vertex ring = new Vertex();
    ring.near.add(ring);
    Object value = Map.of(TimeUnit.DAYS, List.of(1, "two", new double[] {3}), TimeUnit.HOURS, ring);
    assertThat(digest.of(value)).isEqualTo(-4119633504396575872L);
  }
}
