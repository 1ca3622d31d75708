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

/** Predicts the time of a step, and of the migrations before it, by replaying a task graph. */
public final class StepTimePredictor {
  private static final double MS_PER_SECOND = 1e3;

  private final NetworkFabric fabric;
  private final TaskGraph graph;
  private final int[] processors;
  private final MemoryRegistrationModel registrations;

  public StepTimePredictor(NetworkFabric fabric, TaskGraph graph, int[] processors) {
    this.fabric = fabric;
    this.graph = graph;
    this.processors = processors;
    registrations = new MemoryRegistrationModel(fabric);
  }

  public Prediction predict(List<Move> moves) {
    ProcessorClocks steady = replay();
    registrations.endWarmUp();
    if (registrations.evicted()) {
      steady = replay();
    }
    long pinned = (long) registrations.peakPinnedBytes();
    double msPerStep = MS_PER_SECOND / graph.steps();
    double step = steady.endSeconds() * msPerStep;
    double compute = steady.meanComputeSeconds() * msPerStep;
    double overhead = steady.meanOverheadSeconds() * msPerStep;
    double waiting = Math.max(0, step - compute - overhead);
    double move =
        moves.isEmpty()
            ? 0
            : transferSeconds(moves) + registrationSeconds(moves, steady.endSeconds());
    return new Prediction(step, compute, overhead, waiting, move * MS_PER_SECOND, pinned);
  }

  /** The time to send every moving vertex's state at once, from and to memory that is new. */
  private double transferSeconds(List<Move> moves) {
    MemoryRegistrationModel cold = new MemoryRegistrationModel(fabric);
    cold.endWarmUp();
    LogGpTransport transport = new LogGpTransport(fabric, cold);
    for (Move move : moves) {
      EndpointBuffer from = EndpointBuffer.sending(move.fromProcessor(), move.vertex(), 0);
      EndpointBuffer to = EndpointBuffer.receiving(processors[move.vertex()], move.vertex(), 0);
      transport.send(from, to, (double) move.bytes(), () -> {});
    }
    transport.events().run();
    return transport.processors().endSeconds();
  }

  /** How much longer the first steps take, because the vertices that moved have new buffers. */
  private double registrationSeconds(List<Move> moves, double steadySeconds) {
    BitSet moved = new BitSet();
    moves.forEach(move -> moved.set(move.vertex()));
    boolean cold = registrations.forget(vertex -> vertex >= 0 && moved.get(vertex));
    return cold ? Math.max(0, replay().endSeconds() - steadySeconds) : 0;
  }

  private ProcessorClocks replay() {
    return TaskGraphReplay.run(fabric, registrations, graph, processors);
  }
}
