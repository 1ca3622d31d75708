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
 * From the program to the root: enrols the chares of new collections all at once, then deals them
 * out.
 *
 * @param ofSetup whether every JVM has made them
 */
public record CreateCollections(List<NewCollection> collections, boolean ofSetup)
    implements Envelope<ChareLifecycle>, ProgramSend {
  /** One worker's chares. */
  private record Share(List<NewCollection> collections) implements Envelope<ChareLifecycle> {
    @Override
    public Class<ChareLifecycle> protocol() {
      return ChareLifecycle.class;
    }

    @Override
    public void openAt(ChareLifecycle home) {
      home.create(collections);
    }
  }

  /** The same for a worker whose JVM has made those chares for itself. */
  private record ReplicatedShare(Map<ChareCollection, List<ReplicatedChares.Claim>> claims)
      implements Envelope<ChareLifecycle> {
    static ReplicatedShare of(List<NewCollection> share, ReplicatedChares replicas) {
      Map<ChareCollection, List<ReplicatedChares.Claim>> claims = new LinkedHashMap<>();
      for (NewCollection each : share) {
        claims.put(each.collection(), each.residents().stream().map(replicas::claim).toList());
      }
      return new ReplicatedShare(claims);
    }

    @Override
    public Class<ChareLifecycle> protocol() {
      return ChareLifecycle.class;
    }

    @Override
    public void openAt(ChareLifecycle home) {
      List<NewCollection> share = new ArrayList<>();
      claims.forEach(
          (collection, claimed) ->
              share.add(
                  new NewCollection(
                      collection, claimed.stream().map(home.replicas()::take).toList())));
      home.create(share);
    }
  }

  @Override
  public String kind() {
    return "new collections";
  }

  /** The chares come from the checkpoint, and may be made for another last step. */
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
    List<List<NewCollection>> shares =
        Stream.generate(this::emptyShare).limit(roster.workers()).toList();
    for (int i = 0; i < collections.size(); i++) {
      for (Resident resident : collections.get(i).residents()) {
        root.enrol(resident);
        shares.get(roster.workerOf(resident.processor())).get(i).residents().add(resident);
      }
    }
    for (int worker = 0; worker < shares.size(); worker++) {
      List<NewCollection> share = shares.get(worker);
      boolean replicated = ofSetup && !roster.together(worker, Tree.ROOT);
      root.sender()
          .send(worker, replicated ? ReplicatedShare.of(share, root.replicas()) : new Share(share));
    }
  }

  private List<NewCollection> emptyShare() {
    return collections.stream()
        .map(whole -> new NewCollection(whole.collection(), new ArrayList<>()))
        .toList();
  }
}
