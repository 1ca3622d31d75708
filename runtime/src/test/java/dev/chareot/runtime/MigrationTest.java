package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;

class MigrationTest {
  /** Keeps a log of its hooks, and a cache that does not move. */
  static final class Hooked extends Puppet {
    final List<String> log = new ArrayList<>();
    transient String cache = "built here";

    @Override
    protected void onCreate() {
      pin(true);
      log.add("created on " + processor());
    }

    @Override
    protected void beforeMove() {
      log.add("leaving " + processor());
    }

    @Override
    protected void afterMove() {
      log.add("arrived on " + processor() + " with cache " + cache);
    }
  }

  @OnBothEngines
  void hooksRunWhenAChareChangesWorkerAndOnlyTheSimulatorSerializesIt(Rig rig) {
    rig.run(
        job -> {
          Performer chare = job.createArray(Performer.class, Shape.of(1), i -> new Hooked()).at(0);
          for (int processor : new int[] {1, 4}) {
            rig.tell(chare, me -> me.migrateTo(processor));
            job.awaitQuiescence();
            assertThat(rig.ask(chare, Puppet::processor)).isEqualTo(processor);
          }
          List<String> log = rig.ask(chare, me -> ((Hooked) me).log);
          assertThat(log)
              .containsExactly(
                  "created on 0",
                  "leaving 1",
                  "arrived on 4 with cache " + (rig.isSimulated() ? null : "built here"));
        });
  }

  @OnBothEngines
  void aReadOnlyValueIsNeverCopied(Rig rig) {
    Thread unmovable = Thread.currentThread();
    rig.run(
        job -> {
          Performer chare = rig.puppets(1).at(0);
          chare.take(job.readOnly(unmovable), rig.act(Puppet::changeWorker));
          job.awaitQuiescence();
          Boolean same = rig.ask(chare, me -> unmovable.equals(((ReadOnly<?>) me.held).get()));
          assertThat(same).isTrue();
        });
  }

  @OnBothEngines
  void handlesAndProxiesAreEqualAfterAMove(Rig rig) {
    rig.run(
        job -> {
          ChareArray<Performer> chares = rig.puppets(3);
          ChareMap<Integer, Performer> map = rig.puppetMap(2);
          Group<Performer> group = job.createGroup(Performer.class, i -> new Puppet());
          List<Object> handles =
              List.of(
                  chares,
                  chares.at(1),
                  chares.all(),
                  Priority.of(3, chares.at(2)),
                  chares.section(1, 2),
                  map,
                  map.at(1),
                  map.section(List.of(1)).all(),
                  group,
                  job.channel(),
                  job.spawn(Performer.class, new Puppet()),
                  chares.shape());
          chares.at(0).take(handles, rig.act(Puppet::changeWorker));
          job.awaitQuiescence();
          Object moved = rig.ask(chares.at(0), me -> me.held);
          assertThat(moved).isEqualTo(handles);
        });
  }
}
