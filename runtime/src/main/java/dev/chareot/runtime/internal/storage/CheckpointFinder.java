package dev.chareot.runtime.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunOrigin;
import dev.chareot.runtime.internal.model.UnreadableException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the newest checkpoint that an attempt's JVMs have whole between them. */
final class CheckpointFinder {
  private static final int LEADER = 0;

  private final Roster roster;
  private final ShardHolders stores;
  private final Consumer<String> warnings;
  private long stepsOnDisk;

  /** One checkpoint, and what each JVM has of it. */
  private record Candidate(String name, SortedMap<Integer, List<Holding>> holdings) {
    Holding first() {
      return requireNonNull(holdings.get(holdings.firstKey())).get(0);
    }
  }

  CheckpointFinder(Roster roster, ShardHolders stores, Consumer<String> warnings) {
    this.roster = roster;
    this.stores = stores;
    this.warnings = warnings;
  }

  /**
   * Finds the checkpoint that the user has named, or the newest in the folder that they have. A
   * follower's count only if they belong with the leader's, or the leader has none.
   *
   * @throws BadInputException if there are some, and none is whole
   */
  Optional<Checkpoint> named(Path source) {
    Map<Integer, List<Holding>> survey = survey(List.of(source), false);
    String name = String.valueOf(source.getFileName());
    List<Holding> leaders = survey.getOrDefault(LEADER, List.of());
    boolean single =
        CheckpointFolder.hasCheckpointName(source)
            || CheckpointFolder.checkpointsAt(source).equals(List.of(source));
    Set<Long> series =
        leaders.stream()
            .map(Holding::label)
            .filter(Objects::nonNull)
            .map(CheckpointLabel::series)
            .collect(Collectors.toSet());
    Set<Long> ids = leaders.stream().map(Holding::id).collect(Collectors.toSet());
    return newestWhole(
        candidates(
            survey,
            holding -> {
              CheckpointLabel label = holding.label();
              if (holding.path() == null || label == null) {
                return leaders.stream()
                    .anyMatch(
                        own -> Objects.equals(own.path(), holding.path()) && own.path() != null);
              }
              return single
                  ? ids.contains(label.id()) || (series.isEmpty() && holding.name().equals(name))
                  : series.isEmpty() || series.contains(label.series());
            }),
        candidate ->
            candidate.holdings().containsKey(LEADER)
                ? Path.of(requireNonNull(candidate.first().path()))
                : single ? source : source.resolve(candidate.name()));
  }

  /**
   * Finds the newest checkpoint that a run has taken, or else the one that it restarted from.
   *
   * @param places where those may be
   * @throws BadInputException if there are some, and none is whole
   */
  Optional<Checkpoint> latestOf(RunOrigin origin, List<Path> places) {
    List<Candidate> candidates =
        candidates(
            survey(places, true),
            holding ->
                holding.label() != null
                    && (holding.label().run() == origin.run()
                        || holding.id() == origin.restartedFrom()));
    stepsOnDisk =
        candidates.stream()
            .filter(each -> each.first().path() != null)
            .map(Candidate::name)
            .distinct()
            .count();
    return newestWhole(
        candidates,
        candidate -> candidate.first().path() == null ? null : Path.of(candidate.first().path()));
  }

  /** Of how many steps {@link #latestOf} has found checkpoints in folders, whole or not. */
  long stepsOnDisk() {
    return stepsOnDisk;
  }

  /** The other JVMs may have another working folder, so they are given absolute paths. */
  private Map<Integer, List<Holding>> survey(List<Path> places, boolean everywhere) {
    StoreRequest.Survey absolute =
        new StoreRequest.Survey(
            places.stream().map(place -> place.toAbsolutePath().toString()).toList(), everywhere);
    Map<Integer, StoreRequest.Survey> requests = new HashMap<>();
    IntStream.range(0, roster.jvms()).forEach(jvm -> requests.put(jvm, absolute));
    requests.put(
        LEADER, new StoreRequest.Survey(places.stream().map(Path::toString).toList(), everywhere));
    return new TreeMap<>(stores.ask(requests));
  }

  /**
   * Returns the candidates, the newest first. A holding with no manifest counts only if no other
   * has its name.
   */
  private static List<Candidate> candidates(
      Map<Integer, List<Holding>> survey, Predicate<Holding> wanted) {
    Map<Object, Candidate> found = new LinkedHashMap<>();
    survey.forEach(
        (jvm, holdings) ->
            holdings.stream()
                .filter(wanted)
                .forEach(
                    holding -> {
                      Object key = holding.label() == null ? holding.name() : holding.id();
                      found
                          .computeIfAbsent(
                              key, first -> new Candidate(holding.name(), new TreeMap<>()))
                          .holdings()
                          .computeIfAbsent(jvm, first -> new ArrayList<>())
                          .add(holding);
                    }));
    Set<String> readable =
        found.values().stream()
            .filter(each -> each.first().label() != null)
            .map(Candidate::name)
            .collect(Collectors.toSet());
    return found.values().stream()
        .filter(each -> each.first().label() != null || !readable.contains(each.name()))
        .sorted(Comparator.comparing(Candidate::name).reversed())
        .toList();
  }

  private Optional<Checkpoint> newestWhole(
      List<Candidate> candidates, Function<Candidate, @Nullable Path> paths) {
    for (int turn = 0; turn < candidates.size(); turn++) {
      Candidate candidate = candidates.get(turn);
      Path path = paths.apply(candidate);
      try {
        return Optional.of(open(candidate, path));
      } catch (AbortException damaged) {
        BadInputException refusal =
            Checkpoint.refusal(
                path == null ? candidate.name() : path, String.valueOf(damaged.getMessage()));
        if (turn == candidates.size() - 1) {
          throw refusal;
        }
        if (path != null) {
          warnings.accept(refusal.getMessage() + "; trying the one before it");
        }
      }
    }
    return Optional.empty();
  }

  private Checkpoint open(Candidate candidate, @Nullable Path path) {
    Holding first = candidate.first();
    UnreadableException.unless(first.label() != null, first.fault());
    int jvm = candidate.holdings().firstKey();
    CheckpointManifest manifest =
        stores
            .ask(Map.of(jvm, new StoreRequest.FetchManifest(first.id(), first.path())))
            .values()
            .stream()
            .flatMap(List::stream)
            .findAny()
            .orElseThrow(() -> new UnreadableException("its manifest is missing"));
    CheckpointSummary summary = CheckpointSummary.fromBytes(manifest.summary());
    return new Checkpoint(
        path,
        manifest.label(),
        summary,
        new ReadingPlan(roster, manifest, candidate.holdings()).verified(stores),
        isSpread(candidate, manifest));
  }

  private boolean isSpread(Candidate candidate, CheckpointManifest manifest) {
    int shards = manifest.byShard().size();
    return candidate.holdings().size() < roster.jvms()
        || candidate.holdings().values().stream()
            .flatMap(List::stream)
            .anyMatch(
                each -> each.path() == null || BitSet.valueOf(each.whole()).cardinality() < shards);
  }
}
