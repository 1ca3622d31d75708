package dev.chareot.benchmarks.internal.studies;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.Score;
import dev.chareot.benchmarks.ResultTable;
import dev.chareot.benchmarks.Study;
import dev.chareot.machine.Machine;
import dev.chareot.machine.Network;
import dev.chareot.machine.Timeline;
import dev.chareot.runtime.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Shows what a good mapping gains on Blue Gene/L and the Cray XT3, following Bhatele and Kalé
 * (IPDPS 2008).
 */
public final class MappingStudy {
  private static final String PREFACE =
      """
      Modelled step times, from work measured on this host. Processor speeds are assumed: a tenth of
      this host's for bgl, and half for xt3. The stencil has 8 chares for each processor.""";

  private static final List<Integer> BLOCKS = List.of(4, 8, 16, 32);
  private static final List<String> MD_STRATEGIES = List.of("greedy", "namd", "topo");

  /** A second step lets one chare's messages travel while another works. */
  private static final int STEPS = 2;

  private static final int CHARES_ALONG_A_NODE = 2;
  private static final int LEAST_PROCESSORS = 512;
  private static final double BYTES_PER_MB = 1e6;

  private record MachineSeries(String preset, String speed, List<Shape> shapes) {
    List<Shape> upTo(int processors) {
      return shapes.stream().filter(shape -> shape.size() <= processors).toList();
    }

    Machine machine(String size) {
      return Machine.parse(preset + ":" + size, 1, Map.of("processor.speed", speed));
    }
  }

  private static final MachineSeries BGL =
      new MachineSeries(
          "bgl",
          "0.1",
          List.of(
              Shape.of(8, 8, 8), Shape.of(8, 16, 16), Shape.of(16, 16, 32), Shape.of(32, 32, 32)));

  /**
   * Jobs of 512 and 1,024 nodes fit Pittsburgh's XT3 as boxes; one of 2,048 nodes must be
   * scattered.
   */
  private static final MachineSeries XT3 =
      new MachineSeries(
          "xt3", "0.5", List.of(Shape.of(8, 8, 8), Shape.of(8, 8, 16), Shape.of(8, 16, 16)));

  private static final int LARGEST_XT3_BOX = 1024;
  private static final int MOST_MD_PROCESSORS = 2048;

  private final int maxProcessors;
  private final Map<Integer, StencilCostModel> costsByBlock = new HashMap<>();

  private MappingStudy(int maxProcessors) {
    this.maxProcessors = maxProcessors;
  }

  /** Creates the study, leaving out machines with more processors than this. */
  public static Study upTo(int maxProcessors) {
    if (maxProcessors < LEAST_PROCESSORS) {
      throw new IllegalArgumentException("the smallest machine has " + LEAST_PROCESSORS);
    }
    MappingStudy study = new MappingStudy(maxProcessors);
    return new Study(
        PREFACE,
        List.of(
            new Study.Part("stencil bgl", () -> study.stencil(BGL)),
            new Study.Part("stencil xt3", () -> study.stencil(XT3)),
            new Study.Part("md", study::molecularDynamics)));
  }

  private List<ResultTable> stencil(MachineSeries series) {
    List<StencilCostModel> measured =
        BLOCKS.stream()
            .map(block -> costsByBlock.computeIfAbsent(block, StencilCostModel::measure))
            .toList();
    List<ResultTable> tables =
        BLOCKS.stream()
            .map(
                block ->
                    new ResultTable(
                        "stencil on %s, block %d".formatted(series.preset(), block),
                        "processors",
                        "ms/step"))
            .toList();
    for (Shape nodes : series.upTo(maxProcessors)) {
      Machine machine = machine(series, nodes);
      Shape chares =
          Shape.of(
              IntStream.range(0, nodes.dimensions())
                  .map(d -> CHARES_ALONG_A_NODE * nodes.extent(d))
                  .toArray());
      Map<String, int[]> mappings = stencilMappings(measured.get(0).graph(chares), machine);
      Network network = machine.network().orElseThrow();
      for (int blockIndex = 0; blockIndex < tables.size(); blockIndex++) {
        Timeline timeline = measured.get(blockIndex).timeline(chares, STEPS);
        ResultTable table = tables.get(blockIndex);
        mappings.forEach(
            (name, mapping) ->
                table.add(nodes.size(), name, network.predict(timeline, mapping).stepMs()));
      }
    }
    return tables;
  }

  /** Every mapping gives each processor the same number of chares, so only the routes differ. */
  private static Map<String, int[]> stencilMappings(LoadGraph graph, Machine machine) {
    int each = graph.chares() / machine.processors();
    int[] block = IntStream.range(0, graph.chares()).map(chare -> chare / each).toArray();
    List<Integer> shuffled =
        IntStream.of(block).boxed().collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(shuffled, new Random(1));
    Map<String, int[]> mappings = new LinkedHashMap<>();
    mappings.put("random", shuffled.stream().mapToInt(processor -> processor).toArray());
    mappings.put("block", block);
    mappings.put(
        "topo",
        SilentRunner.strategy("topo").balance(Problem.builder(graph, machine).build()).toArray());
    return mappings;
  }

  private List<ResultTable> molecularDynamics() {
    ResultTable time = new ResultTable("md on bgl", "processors", "ms/step");
    ResultTable traffic = new ResultTable("md on bgl, hop-bytes", "processors", "MB/step");
    int processors = Math.min(maxProcessors, MOST_MD_PROCESSORS);
    CapturedProgram md = CapturedProgram.md(processors, "--replicate", "2x2x2");
    for (Shape nodes : BGL.upTo(processors)) {
      Machine machine = machine(BGL, nodes);
      for (String strategy : MD_STRATEGIES) {
        Mapping mapping = md.mapping(strategy, machine);
        time.add(nodes.size(), strategy, md.predict(machine, mapping).stepMs());
        traffic.add(
            nodes.size(),
            strategy,
            Score.of(md.graph(), machine, mapping).hopBytes() / BYTES_PER_MB);
      }
    }
    return List.of(time, traffic);
  }

  private static Machine machine(MachineSeries series, Shape nodes) {
    boolean scattered = series.equals(XT3) && nodes.size() > LARGEST_XT3_BOX;
    return series.machine(scattered ? Integer.toString(nodes.size()) : nodes.toString());
  }
}
