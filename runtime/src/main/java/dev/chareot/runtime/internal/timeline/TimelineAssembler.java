package dev.chareot.runtime.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.chareot.machine.Timeline;
import dev.chareot.runtime.internal.model.ChareAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Joins the workers' logs of a phase into a timeline over the vertices of its load graph. */
final class TimelineAssembler {
  private final CapturedPhase phase;
  private final Map<ChareAddress, List<CapturedTask>> byChare = new LinkedHashMap<>();
  private final List<CapturedTask> reductions = new ArrayList<>();
  private final List<CapturedTask> added = new ArrayList<>();
  private final double steps;
  private final Timeline.Builder timeline;

  private TimelineAssembler(CapturedPhase phase) {
    this.phase = phase;
    steps = (phase.toStep() - phase.fromStep()) * phase.capturedShare();
    timeline = Timeline.builder(phase.loads().length, steps);
  }

  static Timeline of(CapturedPhase phase) {
    MessageLinks.restore(phase.logs());
    TimelineAssembler assembly = new TimelineAssembler(phase);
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
      for (CapturedTask task : log.tasks()) {
        if (task.step >= from && task.step < to) {
          listFor(task).add(task);
        }
      }
    }
  }

  private List<CapturedTask> listFor(CapturedTask task) {
    return task.kind == CapturedTask.Kind.REDUCTION
        ? reductions
        : byChare.computeIfAbsent(requireNonNull(task.address()), first -> new ArrayList<>());
  }

  private void addTasks() {
    double[] captured = new double[phase.loads().length];
    for (List<CapturedTask> tasks : byChare.values()) {
      int vertex = vertexOf(tasks.get(0));
      tasks.forEach(task -> captured[vertex] += task.nanos);
    }
    TaskTimeScaler scaler = new TaskTimeScaler(phase, captured, steps);
    byChare.values().forEach(tasks -> addChain(tasks, scaler));
    reductions.forEach(task -> add(task, vertexOf(task), 0));
    for (int vertex = 0; vertex < captured.length; vertex++) {
      if (scaler.uncapturedNanos(vertex) > 0) {
        timeline.task(vertex, scaler.uncapturedNanos(vertex));
      }
    }
  }

  private void addChain(List<CapturedTask> tasks, TaskTimeScaler scaler) {
    int vertex = vertexOf(tasks.get(0));
    CanonicalTaskOrder.sort(tasks);
    for (int place = 0; place < tasks.size(); place++) {
      CapturedTask task = tasks.get(place);
      add(task, vertex, scaler.nanos(vertex, task.nanos));
      if (place > 0) {
        timeline.order(tasks.get(place - 1).number, task.number);
      }
    }
  }

  private void add(CapturedTask task, int vertex, double nanos) {
    task.number = timeline.task(vertex, nanos);
    added.add(task);
  }

  private void addOutputs(CapturedTask sender) {
    for (CapturedMessage output = sender.firstOutput; output != null; output = output.next) {
      CapturedMessage message = output.whole();
      if (message.number == CapturedTask.UNUSED) {
        message.number = timeline.message(message.bytes, message.tree);
      }
      timeline.send(sender.number, message.number);
    }
  }

  private void addInput(CapturedTask receiver) {
    if (receiver.input != null && receiver.input.number != CapturedTask.UNUSED) {
      timeline.receive(receiver.number, receiver.input.number);
    }
  }

  /**
   * Returns a task's vertex. A reduction over a whole collection has no chare, so it is given the
   * first vertex.
   */
  private int vertexOf(CapturedTask task) {
    ChareAddress chare = task.address();
    return chare == null ? 0 : phase.vertexOf().applyAsInt(chare, task.processor);
  }
}
