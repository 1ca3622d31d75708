package dev.chareot.benchmarks.internal.studies;

import dev.chareot.benchmarks.ResultTable;
import dev.chareot.benchmarks.Study;
import dev.chareot.machine.Machine;
import dev.chareot.machine.Network;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Compares four cluster networks from about the year 2000, following Fischer et al. (2000). */
public final class InterconnectStudy {
  private static final String PREFACE =
      """
      Modelled times. The programs' work is measured on this host, scaled to an assumed processor of
      a tenth of its speed, and mapped by topo.""";

  private static final List<String> PRESETS = List.of("atoll", "myrinet", "sci", "ethernet");
  private static final List<Integer> NODES = List.of(4, 16, 64);
  private static final Map<String, String> SPEED = Map.of("processor.speed", "0.1");
  private static final long LONGEST_MESSAGE = 4 << 20;
  private static final int SIZE_STEP = 4;
  private static final double MEGA = 1e6;

  private InterconnectStudy() {}

  /** Creates the study, without running it. */
  public static Study study() {
    return new Study(
        PREFACE,
        List.of(
            new Study.Part("ping-pong", InterconnectStudy::pingPong),
            new Study.Part("stencil", () -> List.of(program("stencil", CapturedProgram.stencil()))),
            new Study.Part(
                "md", () -> List.of(program("md", CapturedProgram.md(Collections.max(NODES)))))));
  }

  private static List<ResultTable> pingPong() {
    ResultTable latency = new ResultTable("ping-pong latency", "bytes", "us");
    ResultTable bandwidth = new ResultTable("ping-pong bandwidth", "bytes", "MB/s");
    for (String preset : PRESETS) {
      Network network = Machine.parse(preset + ":2", 1).network().orElseThrow();
      for (long bytes = SIZE_STEP; bytes <= LONGEST_MESSAGE; bytes *= SIZE_STEP) {
        double seconds = network.pingPongSeconds(bytes);
        latency.add(bytes, preset, seconds * MEGA);
        bandwidth.add(bytes, preset, (double) bytes / seconds / MEGA);
      }
    }
    return List.of(latency, bandwidth);
  }

  private static ResultTable program(String name, CapturedProgram captured) {
    ResultTable table = new ResultTable(name, "nodes", "ms/step");

    for (int nodes : NODES) {
      for (String preset : PRESETS) {
        Machine machine = Machine.parse(preset + ":" + nodes, 1, SPEED);
        table.add(
            nodes, preset, captured.predict(machine, captured.mapping("topo", machine)).stepMs());
      }
    }
    return table;
  }
}
