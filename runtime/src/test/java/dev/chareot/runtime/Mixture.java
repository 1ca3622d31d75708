package dev.chareot.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Many kinds of chare and traffic: a ring of cells, of which some are pinned, an array bound to it,
 * a map, multicasts and broadcasts.
 */
final class Mixture implements Program<Boolean> {
  static final int CELLS = 200;
  static final int KEYS = 40;
  static final int PINNED_EVERY = 25;

  /** The processors that each chare has taken its steps on. It is no part of the program. */
  final transient Map<String, List<Integer>> places = new HashMap<>();

  private final int steps;
  private transient ChareArray<Member> cells;
  private transient ChareArray<Member> shadows;
  private transient ChareMap<String, Member> keyed;

  interface Member {
    void hear(long word);
  }

  Mixture(int steps) {
    this.steps = steps;
  }

  @Override
  public Boolean run(Job job) {
    ReadOnly<Mixture> script = job.readOnly(this);
    job.planSteps(steps);
    cells =
        job.createArray(Member.class, Shape.of(CELLS), index -> new Part(script, "cell", index));
    shadows = job.createBoundArray(Member.class, cells, index -> new Part(script, "shadow", index));
    keyed =
        job.createMap(
            Member.class,
            IntStream.range(0, KEYS)
                .boxed()
                .collect(
                    Collectors.toMap(key -> "key " + key, key -> new Part(script, "key", key))));
    job.awaitQuiescence();
    return true;
  }

  private static final class Part extends Chare implements Member {
    private final ReadOnly<Mixture> script;
    private final String kind;
    private final int number;

    Part(ReadOnly<Mixture> script, String kind, int number) {
      this.script = script;
      this.kind = kind;
      this.number = number;
    }

    @Override
    protected void onCreate() {
      pin(kind.equals("shadow") && number % PINNED_EVERY == 0);
      onResume();
    }

    @Override
    protected void onResume() {
      Mixture all = script.get();
      if (currentStep() < all.steps) {
        all.places
            .computeIfAbsent(kind + " " + number, first -> new ArrayList<>())
            .add(processor());
        declareLoad(1 + number % 3);
        send(all);
        sync();
      }
    }

    private void send(Mixture all) {
      switch (kind) {
        case "cell" -> all.shadows.at((number + 1) % CELLS).hear(number);
        case "shadow" -> all.keyed.at("key " + number * KEYS / CELLS).hear(number);
        default ->
            all.cells
                .section(
                    IntStream.range(0, CELLS / KEYS)
                        .map(cell -> number * CELLS / KEYS + cell)
                        .toArray())
                .all()
                .hear(number);
      }
      if (kind.equals("key") && number == 0) {
        all.cells.all().hear(0);
      }
    }

    @Override
    public void hear(long word) {}
  }
}
