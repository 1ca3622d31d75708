package dev.chareot.machine.internal.replay;

import dev.chareot.machine.Move;
import dev.chareot.machine.Prediction;
import dev.chareot.machine.internal.network.EndpointBuffer;
import dev.chareot.machine.internal.network.LogGpTransport;
import dev.chareot.machine.internal.network.MemoryRegistrationModel;
import dev.chareot.machine.internal.network.NetworkFabric;
import dev.chareot.machine.internal.network.ProcessorClocks;
import java.util.BitSet;
import java.util.List;

/** Turns replays of a task graph into the time of a step, and the price of the moves before it. */
public final class StepTimePredictor {
  private static final double MS_PER_SECOND = 1e3;

  private final NetworkFabric fabric;
  private final TaskGraph graph;
  private final int[] processors;
  private final MemoryRegistrationModel registry;

  public StepTimePredictor(NetworkFabric fabric, TaskGraph graph, int[] processors) {
    this.fabric = fabric;
    this.graph = graph;
    this.processors = processors;
    registry = new MemoryRegistrationModel(fabric);
  }

  public Prediction predict(List<Move> moves) {
    ProcessorClocks steady = replay();
    registry.settle();
    if (registry.evicted()) {
      steady = replay();
    }
    long pinned = (long) registry.peakPinnedBytes();
    double msPerStep = MS_PER_SECOND / graph.steps();
    double step = steady.endSeconds() * msPerStep;
    double compute = steady.meanComputeSeconds() * msPerStep;
    double overhead = steady.meanOverheadSeconds() * msPerStep;
    double waiting = Math.max(0, step - compute - overhead);
    double move = moves.isEmpty() ? 0 : shipping(moves) + registering(moves, steady.endSeconds());
    return new Prediction(step, compute, overhead, waiting, move * MS_PER_SECOND, pinned);
  }

  /** The time to send every moving vertex's state at once, from and to memory that is new. */
  private double shipping(List<Move> moves) {
    MemoryRegistrationModel cold = new MemoryRegistrationModel(fabric);
    cold.settle();
    LogGpTransport transport = new LogGpTransport(fabric, cold);
    for (Move move : moves) {
      EndpointBuffer from = EndpointBuffer.sending(move.fromProcessor(), move.vertex(), 0);
      EndpointBuffer to = EndpointBuffer.receiving(processors[move.vertex()], move.vertex(), 0);
      transport.send(from, to, (double) move.bytes(), () -> {});
    }
    transport.agenda().run();
    return transport.processors().endSeconds();
  }

  /** How much longer the first steps take, because the vertices that moved have new buffers. */
  private double registering(List<Move> moves, double steadySeconds) {
    BitSet moved = new BitSet();
    moves.forEach(move -> moved.set(move.vertex()));
    boolean cold = registry.forget(vertex -> vertex >= 0 && moved.get(vertex));
    return cold ? Math.max(0, replay().endSeconds() - steadySeconds) : 0;
  }

  private ProcessorClocks replay() {
    return TaskGraphReplay.run(fabric, registry, graph, processors);
  }
}
