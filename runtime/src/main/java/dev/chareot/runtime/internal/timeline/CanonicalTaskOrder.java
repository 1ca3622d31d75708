package dev.chareot.runtime.internal.timeline;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts one chare's tasks in the order that the package's description gives. */
final class CanonicalTaskOrder {
  private static final Comparator<CapturedTask> AS_RUN =
      Comparator.comparingLong(task -> task.version);

  private CanonicalTaskOrder() {}

  /** Sorts one chare's tasks. Each worker's tasks must already be in the order that it ran them. */
  static void sort(List<CapturedTask> tasks) {
    tasks.sort(AS_RUN);
    Map<Integer, CapturedTask> nextHandler = new HashMap<>();
    for (int place = tasks.size() - 1; place >= 0; place--) {
      CapturedTask task = tasks.get(place);
      task.number = task.kind == CapturedTask.Kind.OPENING ? -1 : place;
      if (task.kind == CapturedTask.Kind.HANDLER) {
        nextHandler.put(task.gather, task);
      } else if (task.kind == CapturedTask.Kind.EARLY_PART && task.firstOutput == null) {
        deferToHandler(task, nextHandler.get(task.gather));
      }
    }
    tasks.sort((a, b) -> a.step != b.step ? a.step - b.step : a.number - b.number);
  }

  private static void deferToHandler(CapturedTask part, @Nullable CapturedTask handler) {
    if (handler != null && handler.step >= part.step) {
      part.step = handler.step;
      part.number = handler.number;
    }
  }
}
