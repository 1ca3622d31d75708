package dev.chareot.apps.internal.pagerank;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A graph cut into equal runs of pages, with each run's links bundled by the run they lead to. */
final class Partition {
  private final WebGraph graph;
  private final int parts;
  private final double[] outWeights;
  private final List<List<Bundle>> bundles;
  private final int[] senders;

  Partition(WebGraph graph, int parts) {
    this.graph = graph;
    this.parts = parts;
    this.outWeights = new double[graph.pages()];
    this.bundles = Stream.<List<Bundle>>generate(ArrayList::new).limit(parts).toList();
    this.senders = new int[parts];
    for (int link = 0; link < graph.links(); link++) {
      outWeights[graph.from()[link]] += graph.weights()[link];
    }
    int[] byTarget = sorted(IntStream.range(0, graph.links()).toArray(), link -> graph.to()[link]);
    bundleRuns(sorted(byTarget, this::sourcePart));
  }

  int parts() {
    return parts;
  }

  int firstPage(int part) {
    return (int) (((long) part * graph.pages() + parts - 1) / parts);
  }

  int size(int part) {
    return firstPage(part + 1) - firstPage(part);
  }

  List<Bundle> bundles(int part) {
    return bundles.get(part);
  }

  /** How many parts link to this one. */
  int senders(int part) {
    return senders[part];
  }

  /** The part's pages that link to nothing, counted from its first. */
  int[] deadEnds(int part) {
    int first = firstPage(part);
    return IntStream.range(0, size(part)).filter(page -> outWeights[first + page] == 0).toArray();
  }

  private void bundleRuns(int[] links) {
    int start = 0;
    for (int end = 1; end <= links.length; end++) {
      if (end == links.length
          || sourcePart(links[end]) != sourcePart(links[start])
          || targetPart(links[end]) != targetPart(links[start])) {
        bundle(Arrays.copyOfRange(links, start, end));
        start = end;
      }
    }
  }

  private void bundle(int[] links) {
    int source = sourcePart(links[0]);
    int target = targetPart(links[0]);
    int[] from = IntStream.of(links).map(link -> graph.from()[link] - firstPage(source)).toArray();
    int[] to = IntStream.of(links).map(link -> graph.to()[link] - firstPage(target)).toArray();
    double[] fractions =
        IntStream.of(links)
            .mapToDouble(link -> graph.weights()[link] / outWeights[graph.from()[link]])
            .toArray();
    bundles.get(source).add(Bundle.of(target, from, to, fractions));
    senders[target]++;
  }

  private int sourcePart(int link) {
    return partOf(graph.from()[link]);
  }

  private int targetPart(int link) {
    return partOf(graph.to()[link]);
  }

  private int partOf(int page) {
    return (int) ((long) page * parts / graph.pages());
  }

  /** A stable sort, with each key packed above its position so that nothing is boxed. */
  private static int[] sorted(int[] links, IntUnaryOperator key) {
    return IntStream.range(0, links.length)
        .mapToLong(at -> ((long) key.applyAsInt(links[at]) << Integer.SIZE) | at)
        .sorted()
        .mapToInt(packed -> links[(int) packed])
        .toArray();
  }
}
