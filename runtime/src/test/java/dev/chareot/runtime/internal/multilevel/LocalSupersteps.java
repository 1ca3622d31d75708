package dev.chareot.runtime.internal.multilevel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chareot.runtime.internal.exchange.Outgoing;
import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Tally;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs every JVM's part of a computation on the calling thread. */
final class LocalSupersteps {
  private final int jvms;
  private final List<Object> inputs = new ArrayList<>();
  private final List<Consumer<List<Object>>> waiting = new ArrayList<>();

  LocalSupersteps(int jvms) {
    this.jvms = jvms;
  }

  <T> List<T> run(Function<Supersteps, CompletableFuture<T>> computation) {
    List<CompletableFuture<T>> results =
        IntStream.range(0, jvms).mapToObj(jvm -> computation.apply(new Side(jvm))).toList();
    while (waiting.size() == jvms) {
      List<Object> outputs = deliver();
      List<Consumer<List<Object>>> due = List.copyOf(waiting);
      waiting.clear();
      inputs.clear();
      due.forEach(side -> side.accept(outputs));
    }
    results.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
    assertThat(results)
        .as("every JVM takes the same supersteps")
        .allMatch(CompletableFuture::isDone);
    return results.stream().map(CompletableFuture::join).toList();
  }

  private List<Object> deliver() {
    if (inputs.get(0) instanceof Tally) {
      return Collections.nCopies(
          jvms, inputs.stream().map(Tally.class::cast).reduce(Tally::add).orElseThrow());
    }
    List<List<Parcel>> inboxes = Stream.<List<Parcel>>generate(ArrayList::new).limit(jvms).toList();
    for (int jvm = 0; jvm < jvms; jvm++) {
      ((Outgoing) inputs.get(jvm))
          .parcelsFrom(jvm)
          .forEach(parcel -> inboxes.get(parcel.receiver()).add(parcel));
    }
    return List.copyOf(inboxes);
  }

  private final class Side implements Supersteps {
    private final int self;

    Side(int self) {
      this.self = self;
    }

    @Override
    public int self() {
      return self;
    }

    @Override
    public int jvms() {
      return jvms;
    }

    @Override
    public CompletableFuture<List<Parcel>> exchange(Outgoing outgoing) {
      return submit(outgoing);
    }

    @Override
    public CompletableFuture<Tally> combine(Tally own) {
      return submit(own);
    }

    @Override
    public CompletableFuture<Tally> combineAtLeader(Tally own) {
      return submit(own);
    }

    @SuppressWarnings("unchecked") // The output is of the kind that the input asks for.
    private <T> CompletableFuture<T> submit(Object input) {
      CompletableFuture<T> result = new CompletableFuture<>();
      inputs.add(input);
      waiting.add(outputs -> result.complete((T) outputs.get(self)));
      return result;
    }
  }
}
