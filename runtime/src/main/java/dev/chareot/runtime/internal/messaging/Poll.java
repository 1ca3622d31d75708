package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.internal.worker.Worker;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Asks every worker one question. */
public final class Poll<T> {
  private final NavigableMap<Integer, T> answers = new TreeMap<>();

  private Poll() {}

  /**
   * Asks, and later hands the asker all the answers, in the workers' order.
   *
   * @param question runs on each worker
   */
  public static <T> void everyWorker(
      Worker asker, Function<Worker, T> question, Consumer<List<T>> then) {
    Poll<T> poll = new Poll<>();
    int replyTo = asker.id();
    asker.sendToAll(
        worker -> {
          int from = worker.id();
          T answer = question.apply(worker);
          worker.send(replyTo, back -> poll.collect(back, from, answer, then));
        });
  }

  private void collect(Worker asker, int from, T answer, Consumer<List<T>> then) {
    answers.put(from, answer);
    if (answers.size() == asker.run().workers()) {
      then.accept(List.copyOf(answers.values()));
    }
  }
}
