package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.internal.lifecycle.Population;
import dev.chareot.runtime.internal.lifecycle.Seeds;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.naming.Keys;
import dev.chareot.runtime.internal.naming.Layout;
import dev.chareot.runtime.internal.worker.Resident;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes the program's collections. */
final class CollectionFactory {
  private final Run run;

  CollectionFactory(Run run) {
    this.run = run;
  }

  ChareCollection array(Class<?> entries, Shape shape, IntFunction<? extends Chare> factory) {
    return filled(run.catalog().addArray(run, entries, shape), factory);
  }

  ChareCollection boundArray(
      Class<?> entries, ChareCollection partner, IntFunction<? extends Chare> factory) {
    ChareCollection leader = partner.leader();
    if (!run.port().isUnstarted(leader)) {
      throw new IllegalStateException(
          "create an array bound to " + partner + " before the program next sends or waits");
    }
    return filled(run.catalog().addBound(run, entries, leader), factory);
  }

  ChareCollection group(Class<?> entries, boolean perJvm, IntFunction<? extends Chare> factory) {
    Premise premise = run.attempt().premise();
    int size = perJvm ? premise.mostJvms() : premise.mostProcessors();
    List<Chare> members =
        Arrays.asList(IntStream.range(0, size).mapToObj(factory).toArray(Chare[]::new));
    return filled(run.catalog().add(run, entries, new Layout.Fixed(members, perJvm)), members::get);
  }

  ChareCollection map(Class<?> entries, Map<?, ? extends Chare> first) {
    ChareCollection collection = run.catalog().add(run, entries, new Layout.Sparse());
    List<Resident> residents = new ArrayList<>(first.size());
    first.forEach(
        (key, chare) -> residents.add(Resident.of(Address.keyed(collection, key), chare)));
    // The order of a Map.of differs from one JVM to the next, and a seed must replay in any.
    residents.sort(Comparator.comparingInt(resident -> Keys.hash(resident.mapKey())));
    run.port().create(new Population.Founding(collection, residents));
    return collection;
  }

  Object single(Class<?> entries, Chare chare) {

    Address address =
        Address.single(run.catalog().singles(run, entries), 0, -run.journal().nextSerial());
    Resident resident = Resident.of(address, run.adopted(chare));
    run.port().send(address.homeWorker(), new Seeds.Planting(resident));
    return ChareProxy.proxy(Target.anyHolder(address));
  }

  private ChareCollection filled(ChareCollection collection, IntFunction<? extends Chare> factory) {
    Layout layout = collection.layout();
    List<Resident> residents = new ArrayList<>(layout.denseSize());
    for (int index = 0; index < layout.denseSize(); index++) {
      residents.add(Resident.of(Address.dense(collection, index), factory.apply(index)));
    }
    run.port().create(new Population.Founding(collection, residents));
    return collection;
  }
}
