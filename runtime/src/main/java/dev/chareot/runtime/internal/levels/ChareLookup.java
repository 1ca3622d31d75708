package dev.chareot.runtime.internal.levels;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.exchange.Outgoing;
import dev.chareot.runtime.internal.exchange.Parcel;
import dev.chareot.runtime.internal.exchange.Supersteps;
import dev.chareot.runtime.internal.exchange.Words;
import dev.chareot.runtime.internal.measurement.JvmFigures;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.multilevel.VertexIds;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Finds the vertex and the processor of each chare that a JVM's own chares send to. Each name has a
 * JVM that its hash chooses, which hears where the chare is and who asks, and answers.
 */
final class ChareLookup {
  private static final long UNKNOWN = -1;

  private final JvmFigures figures;
  private final Roster roster;
  private final int self;

  /** The names of the targets in other JVMs, in rising order, and the place of each. */
  private final long[] names;

  private final Place[] places;

  /** For each of those names, the number of JVMs that have asked for it. */
  private final int[] askers;

  record Place(long vertex, int processor) {}

  private ChareLookup(JvmFigures figures, Roster roster, int self) {
    this.figures = figures;
    this.roster = roster;
    this.self = self;
    names =
        LongStream.concat(
                figures.flows().stream().mapToLong(JvmFigures.Flow::target),
                figures.fanOuts().stream().flatMapToLong(fanOut -> Arrays.stream(fanOut.members())))
            .filter(name -> name >= 0 && !figures.sources().containsKey(name))
            .sorted()
            .distinct()
            .toArray();
    places = new Place[names.length];
    askers = new int[names.length];
  }

  static CompletableFuture<ChareLookup> of(Supersteps steps, JvmFigures figures, Roster roster) {
    ChareLookup lookup = new ChareLookup(figures, roster, steps.self());
    return steps
        .exchange(lookup.placesAndQuestions())
        .thenCompose(parcels -> steps.exchange(answer(parcels, steps.jvms())))
        .thenApply(lookup::learn);
  }

  private int directoryOf(long name) {
    return Math.floorMod(VertexIds.mix(name, 0), roster.jvms());
  }

  /** A question is the complement of a name, and so negative. */
  private Outgoing placesAndQuestions() {
    Outgoing outgoing = new Outgoing(roster.jvms());
    figures
        .sources()
        .forEach(
            (name, source) -> {
              Place place = ofSource(source);
              outgoing.to(directoryOf(name)).add(name).add(place.vertex()).add(place.processor());
            });
    for (long name : names) {
      outgoing.to(directoryOf(name)).add(~name);
    }
    return outgoing;
  }

  private static Outgoing answer(List<Parcel> parcels, int jvms) {
    Map<Long, Place> known = new HashMap<>();
    Map<Long, Integer> askers = new HashMap<>();
    Words questions = new Words();
    for (Parcel parcel : parcels) {
      while (parcel.hasNext()) {
        long name = parcel.next();
        if (name >= 0) {
          known.put(name, new Place(parcel.next(), parcel.nextInt()));
        } else {
          questions.add(parcel.sender()).add(~name);
          askers.merge(~name, 1, Integer::sum);
        }
      }
    }
    Outgoing answers = new Outgoing(jvms);
    Place unknown = new Place(UNKNOWN, 0);
    for (int at = 0; at < questions.size(); at += 2) {
      long name = questions.get(at + 1);
      Place place = known.getOrDefault(name, unknown);
      answers
          .to((int) questions.get(at))
          .add(place.vertex())
          .add(Words.pair(askers.getOrDefault(name, 0), place.processor()));
    }
    return answers;
  }

  private ChareLookup learn(List<Parcel> parcels) {
    int[] twiceEach =
        IntStream.range(0, 2 * names.length).map(word -> directoryOf(names[word / 2])).toArray();
    long[] answers = Parcel.inTurn(parcels, twiceEach);
    Arrays.setAll(
        places,
        target ->
            answers[2 * target] == UNKNOWN
                ? ofPinned(figures.homeProcessorOf(names[target]))
                : new Place(answers[2 * target], (int) answers[2 * target + 1]));
    Arrays.setAll(askers, target -> Words.high(answers[2 * target + 1]));
    return this;
  }

  JvmFigures figures() {
    return figures;
  }

  Place ofSource(int source) {
    int processor = figures.processorOf(source);
    return source < 0 ? ofPinned(processor) : new Place(VertexIds.ofChare(self, source), processor);
  }

  Place ofTarget(long name) {
    if (name < 0) {
      return ofSource((int) name);
    }
    int remote = Arrays.binarySearch(names, name);
    return remote >= 0 ? places[remote] : ofSource(requireNonNull(figures.sources().get(name)));
  }

  /** The most JVMs that send to a target from outside its own. */
  int sendersTo(long name) {
    int remote = Arrays.binarySearch(names, name);
    return remote >= 0 ? askers[remote] : roster.jvms() - 1;
  }

  Place ofPinned(int processor) {
    return new Place(
        VertexIds.ofProcessor(roster.jvmOf(roster.workerOf(processor)), processor), processor);
  }
}
