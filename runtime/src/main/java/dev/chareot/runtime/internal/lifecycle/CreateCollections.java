package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.ProgramSend;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.scheduling.NewCollection;
import dev.chareot.runtime.internal.scheduling.Resident;
import dev.chareot.runtime.internal.transport.Envelope;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The program's request that the root enrol the chares of new collections, all at once, and then
 * distribute them.
 *
 * @param ofSetup whether every JVM has made them
 */
public record CreateCollections(List<NewCollection> collections, boolean ofSetup)
    implements Envelope<ChareLifecycle>, ProgramSend {
  /** The new chares that start on one worker. */
  private record LocalChares(List<NewCollection> collections) implements Envelope<ChareLifecycle> {
    @Override
    public Class<ChareLifecycle> protocol() {
      return ChareLifecycle.class;
    }

    @Override
    public void openAt(ChareLifecycle home) {
      home.create(collections);
    }
  }

  /**
   * The new chares that start on a worker whose JVM has made them itself, so that only their
   * records are sent.
   */
  private record ReplicatedLocalChares(Map<ChareCollection, List<ReplicatedChares.Claim>> claims)
      implements Envelope<ChareLifecycle> {
    static ReplicatedLocalChares of(List<NewCollection> ofWorker, ReplicatedChares replicas) {
      Map<ChareCollection, List<ReplicatedChares.Claim>> claims = new LinkedHashMap<>();
      for (NewCollection each : ofWorker) {
        claims.put(each.collection(), each.residents().stream().map(replicas::claim).toList());
      }
      return new ReplicatedLocalChares(claims);
    }

    @Override
    public Class<ChareLifecycle> protocol() {
      return ChareLifecycle.class;
    }

    @Override
    public void openAt(ChareLifecycle home) {
      List<NewCollection> ofWorker = new ArrayList<>();
      claims.forEach(
          (collection, claimed) ->
              ofWorker.add(
                  new NewCollection(
                      collection, claimed.stream().map(home.replicas()::take).toList())));
      home.create(ofWorker);
    }
  }

  @Override
  public String kind() {
    return "new collections";
  }

  /**
   * A replay must make the same collections. Their chares are not compared, since those come from
   * the checkpoint and may be made for another last step.
   */
  @Override
  public Object content() {
    return collections.stream().map(each -> each.collection().outline()).toList();
  }

  @Override
  public Class<ChareLifecycle> protocol() {
    return ChareLifecycle.class;
  }

  @Override
  public void openAt(ChareLifecycle root) {
    root.listener().collectionsStarting();
    Roster roster = collections.get(0).collection().roster();
    List<List<NewCollection>> byWorker =
        Stream.generate(this::emptyCollections).limit(roster.workers()).toList();
    for (int i = 0; i < collections.size(); i++) {
      for (Resident resident : collections.get(i).residents()) {
        root.enrol(resident);
        byWorker.get(roster.workerOf(resident.processor())).get(i).residents().add(resident);
      }
    }
    for (int worker = 0; worker < byWorker.size(); worker++) {
      List<NewCollection> ofWorker = byWorker.get(worker);
      boolean replicated = ofSetup && !roster.together(worker, Tree.ROOT);
      root.sender()
          .send(
              worker,
              replicated
                  ? ReplicatedLocalChares.of(ofWorker, root.replicas())
                  : new LocalChares(ofWorker));
    }
  }

  private List<NewCollection> emptyCollections() {
    return collections.stream()
        .map(whole -> new NewCollection(whole.collection(), new ArrayList<>()))
        .toList();
  }
}
