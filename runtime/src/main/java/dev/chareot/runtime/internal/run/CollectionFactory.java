package dev.chareot.runtime.internal.run;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.Shape;
import dev.chareot.runtime.internal.lifecycle.Population;
import dev.chareot.runtime.internal.messaging.ChareProxy;
import dev.chareot.runtime.internal.messaging.Target;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.naming.FirstMapping;
import dev.chareot.runtime.internal.naming.Layout;
import dev.chareot.runtime.internal.serialization.Codec;
import dev.chareot.runtime.internal.worker.Resident;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Makes the program's collections, and refuses at once a chare that could not move. */
final class CollectionFactory {
  private final Run run;
  private final Set<Class<?>> triedClasses = new HashSet<>();
  private final Codec codec;
  private long singlesCreated;

  CollectionFactory(Run run) {
    this.run = run;
    this.codec = run.newCodec();
  }

  ChareCollection array(Class<?> entries, Shape shape, IntFunction<? extends Chare> factory) {
    Configuration settings = run.configuration();
    long seed = settings.seed() + run.catalog().collections().size();
    IntUnaryOperator placement =
        FirstMapping.of(settings.placement(), shape.size(), run.machine().processors(), seed);
    return dense(entries, new Layout.Dense(shape, placement, null), factory);
  }

  ChareCollection boundArray(
      Class<?> entries, ChareCollection partner, IntFunction<? extends Chare> factory) {
    ChareCollection leader = partner.leader();
    if (!run.port().isUnstarted(leader)) {
      throw new IllegalStateException(
          "create an array bound to " + partner + " before the program next sends or waits");
    }
    Layout.Dense layout = (Layout.Dense) leader.layout();
    ChareCollection bound =
        dense(entries, new Layout.Dense(layout.shape(), layout.placement(), leader), factory);
    leader.bind(bound);
    return bound;
  }

  ChareCollection group(Class<?> entries, int size, IntFunction<? extends Chare> factory) {
    List<Chare> members = IntStream.range(0, size).<Chare>mapToObj(factory).toList();
    return dense(entries, new Layout.Fixed(members), members::get);
  }

  ChareCollection map(Class<?> entries, Map<?, ? extends Chare> first) {
    ChareCollection collection = run.catalog().add(run, entries, new Layout.Sparse());
    List<Resident> residents = new ArrayList<>(first.size());
    first.forEach((key, chare) -> residents.add(admit(Address.keyed(collection, key), chare)));
    // The order of a Map.of differs from one JVM to the next, and a seed must replay in any.
    residents.sort(Comparator.comparingInt(resident -> resident.mapKey().hashCode()));
    run.port().create(new Population.Founding(collection, residents));
    return collection;
  }

  Object single(Class<?> entries, Chare chare) {
    // Workers number their own single chares upwards from 0.
    singlesCreated++;
    Address address = Address.single(run.catalog().singles(run, entries), 0, -singlesCreated);
    Resident resident = admit(address, chare);
    run.port().send(address.homeWorker(), worker -> worker.seeds().plant(resident, 0));
    return ChareProxy.proxy(Target.anyHolder(address));
  }

  private ChareCollection dense(
      Class<?> entries, Layout layout, IntFunction<? extends Chare> factory) {
    ChareCollection collection = run.catalog().add(run, entries, layout);
    List<Resident> residents = new ArrayList<>(layout.denseSize());
    for (int index = 0; index < layout.denseSize(); index++) {
      residents.add(admit(Address.dense(collection, index), factory.apply(index)));
    }
    run.port().create(new Population.Founding(collection, residents));
    return collection;
  }

  /** Declared types cannot show what an open field holds, so one chare of each class is tried. */
  private Resident admit(Address address, Chare chare) {
    Resident resident = Resident.of(address, chare);
    if (address.collection().movable() && triedClasses.add(chare.getClass())) {
      codec.write(chare);
    }
    return resident;
  }
}
