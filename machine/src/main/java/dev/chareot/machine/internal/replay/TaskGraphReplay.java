package dev.chareot.machine.internal.replay;

import dev.chareot.machine.internal.network.EndpointBuffer;
import dev.chareot.machine.internal.network.LogGpTransport;
import dev.chareot.machine.internal.network.MemoryRegistrationModel;
import dev.chareot.machine.internal.network.NetworkFabric;
import dev.chareot.machine.internal.network.ProcessorClocks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One simulated run of a task graph. A task joins its processor's queue once its predecessor has
 * run and its messages have arrived.
 */
final class TaskGraphReplay {
  private static final double SECONDS_PER_NANO = 1e-9;

  private final TaskGraph graph;
  private final int[] processorOfVertex;
  private final LogGpTransport transport;
  private final double secondsPerNano;
  private final int[] waits;
  private final Map<Integer, CollectiveReplay> reductions = new HashMap<>();
  private int tasksRun;

  private TaskGraphReplay(
      NetworkFabric fabric,
      MemoryRegistrationModel registrations,
      TaskGraph graph,
      int[] processorOfVertex) {
    this.graph = graph;
    this.processorOfVertex = processorOfVertex;
    transport = new LogGpTransport(fabric, registrations);
    secondsPerNano = SECONDS_PER_NANO / fabric.costs().processor().speed();
    waits = graph.waits();
  }

  /** Runs every task, and returns the processors as they are at the end. */
  static ProcessorClocks run(
      NetworkFabric fabric,
      MemoryRegistrationModel registrations,
      TaskGraph graph,
      int[] processors) {
    TaskGraphReplay replay = new TaskGraphReplay(fabric, registrations, graph, processors);
    int[] roots =
        IntStream.range(0, graph.tasks()).filter(task -> replay.waits[task] == 0).toArray();
    for (int root : roots) {
      replay.start(root);
    }
    replay.transport.events().run();
    if (replay.tasksRun < graph.tasks()) {
      throw new IllegalArgumentException("Some of the timeline's tasks wait for each other.");
    }
    return replay.transport.processors();
  }

  int vertexOf(int task) {
    return graph.vertex()[task];
  }

  int processorOf(int task) {
    return processorOfVertex[vertexOf(task)];
  }

  LogGpTransport transport() {
    return transport;
  }

  /** Gives a task one of the things that it waits for. */
  void release(int task) {
    if (--waits[task] == 0) {
      start(task);
    }
  }

  private void start(int first) {
    int task = first;
    do {
      tasksRun++;
      transport.processors().compute(processorOf(task), graph.nanos()[task] * secondsPerNano);
      for (int send = 0; send < graph.sends().size(task); send++) {
        send(task, graph.sends().get(task, send));
      }
      task = graph.next()[task];
    } while (task != TaskGraph.NONE && --waits[task] == 0);
  }

  private void send(int task, int message) {
    if (graph.receivers().size(message) == 0) {
      return;
    }
    double bytes = graph.bytes()[message];
    int receiver = graph.receivers().get(message, 0);
    if (graph.senders().size(message) > 1) {
      CollectiveReplay reduction =
          reductions.computeIfAbsent(
              message, first -> collective(message, receiver, graph.senders()));
      if (reduction.contribute(task)) {
        reductions.remove(message);
      }
    } else if (graph.receivers().size(message) > 1) {
      collective(message, task, graph.receivers()).spread();
    } else {
      EndpointBuffer from =
          EndpointBuffer.sending(processorOf(task), vertexOf(task), vertexOf(receiver));
      EndpointBuffer to =
          EndpointBuffer.receiving(processorOf(receiver), vertexOf(receiver), vertexOf(task));
      transport.send(from, to, bytes, () -> release(receiver));
    }
  }

  private CollectiveReplay collective(int message, int root, CsrIntLists members) {
    int[] tasks =
        Arrays.copyOfRange(
            members.items(), members.starts()[message], members.starts()[message + 1]);
    return new CollectiveReplay(
        this, root, tasks, graph.bytes()[message], graph.tree().get(message));
  }
}
