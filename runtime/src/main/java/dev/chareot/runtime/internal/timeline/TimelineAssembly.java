package dev.chareot.runtime.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.chareot.machine.Timeline;
import dev.chareot.runtime.internal.naming.Address;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Joins the workers' logs of a phase into a timeline over the vertices of its load graph. */
final class TimelineAssembly {
  private final CapturedPhase phase;
  private final Map<Address, List<SeenTask>> byChare = new LinkedHashMap<>();
  private final List<SeenTask> reductions = new ArrayList<>();
  private final List<SeenTask> added = new ArrayList<>();
  private final double steps;
  private final Timeline.Builder timeline;

  private TimelineAssembly(CapturedPhase phase) {
    this.phase = phase;
    steps = (phase.toStep() - phase.fromStep()) * phase.capturedShare();
    timeline = Timeline.builder(phase.loads().length, steps);
  }

  static Timeline of(CapturedPhase phase) {
    Links.restore(phase.logs());
    TimelineAssembly assembly = new TimelineAssembly(phase);
    if (phase.loads().length > 0) {
      assembly.group();
      assembly.addTasks();
      assembly.added.forEach(assembly::addOutputs);
      assembly.added.forEach(assembly::addInput);
    }
    return assembly.timeline.build();
  }

  private void group() {
    int from = phase.fromStep();
    int to = phase.toStep();
    for (TaskLog log : phase.logs()) {
      for (SeenTask task : log.tasks()) {
        if (task.step >= from && task.step < to) {
          listFor(task).add(task);
        }
      }
    }
  }

  private List<SeenTask> listFor(SeenTask task) {
    return task.kind == SeenTask.Kind.REDUCTION
        ? reductions
        : byChare.computeIfAbsent(requireNonNull(task.address()), first -> new ArrayList<>());
  }

  private void addTasks() {
    double[] captured = new double[phase.loads().length];
    for (List<SeenTask> tasks : byChare.values()) {
      int vertex = vertexOf(tasks.get(0));
      tasks.forEach(task -> captured[vertex] += task.nanos);
    }
    Stretch stretch = new Stretch(phase, captured, steps);
    byChare.values().forEach(tasks -> addChain(tasks, stretch));
    reductions.forEach(task -> add(task, vertexOf(task), 0));
    for (int vertex = 0; vertex < captured.length; vertex++) {
      if (stretch.unseenNanos(vertex) > 0) {
        timeline.task(vertex, stretch.unseenNanos(vertex));
      }
    }
  }

  private void addChain(List<SeenTask> tasks, Stretch stretch) {
    int vertex = vertexOf(tasks.get(0));
    ChareOrder.sort(tasks);
    for (int place = 0; place < tasks.size(); place++) {
      SeenTask task = tasks.get(place);
      add(task, vertex, stretch.nanos(vertex, task.nanos));
      if (place > 0) {
        timeline.order(tasks.get(place - 1).number, task.number);
      }
    }
  }

  private void add(SeenTask task, int vertex, double nanos) {
    task.number = timeline.task(vertex, nanos);
    added.add(task);
  }

  private void addOutputs(SeenTask sender) {
    for (SeenMessage output = sender.firstOutput; output != null; output = output.next) {
      SeenMessage message = output.whole();
      if (message.number == SeenTask.UNUSED) {
        message.number = timeline.message(message.bytes, message.tree);
      }
      timeline.send(sender.number, message.number);
    }
  }

  private void addInput(SeenTask receiver) {
    if (receiver.input != null && receiver.input.number != SeenTask.UNUSED) {
      timeline.receive(receiver.number, receiver.input.number);
    }
  }

  /** A reduction over a whole collection is completed beside the first vertex. */
  private int vertexOf(SeenTask task) {
    Address chare = task.address();
    return chare == null ? 0 : phase.vertexOf().applyAsInt(chare, task.processor);
  }
}
