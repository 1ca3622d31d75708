package dev.chareot.runtime.internal.serialization.jdk;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.JvmInternals;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The table of the JDK's containers that are written as their contents. */
final class ContainerSerializers {
  private static final Class<?> LIST_N = List.of().getClass();
  private static final FieldAccessor ALLOWS_NULLS = FieldAccessor.of(LIST_N, "allowNulls");

  private ContainerSerializers() {}

  static Stream<TypeSerializer> all() {
    return Stream.of(sequences(), sorted(), hashed(), constants()).flatMap(some -> some);
  }

  @SuppressWarnings("JdkObsolete") // Programs use them.
  private static Stream<TypeSerializer> sequences() {
    return Stream.of(
        SequenceSerializer.of(ArrayList.class, ArrayList::new),
        SequenceSerializer.of(LinkedList.class, LinkedList::new),
        SequenceSerializer.of(Vector.class, Vector::new),
        SequenceSerializer.of(ArrayDeque.class, ArrayDeque::new),
        SequenceSerializer.of(ConcurrentLinkedQueue.class, ConcurrentLinkedQueue::new),
        SequenceSerializer.of(ConcurrentLinkedDeque.class, ConcurrentLinkedDeque::new),
        SequenceSerializer.of(LinkedTransferQueue.class, LinkedTransferQueue::new),
        SequenceSerializer.of(List.of(0).getClass(), ContainerSerializers::immutableList),
        new SequenceSerializer(
            LIST_N,
            (list, out) -> out.bytes().writeBoolean(ALLOWS_NULLS.getBits(list) != 0),
            (elements, in) ->
                in.bytes().readBoolean() ? elements.stream().toList() : immutableList(elements)),
        linkedQueue(LinkedBlockingQueue.class, LinkedBlockingQueue::new),
        linkedQueue(LinkedBlockingDeque.class, LinkedBlockingDeque::new),
        arrayQueue(),
        new EnumSetSerializer(JvmInternals.jdkClass("java.util.RegularEnumSet")),
        new EnumSetSerializer(JvmInternals.jdkClass("java.util.JumboEnumSet")),
        new EnumMapSerializer(),
        new IdentityMapSerializer());
  }

  private static List<Object> immutableList(List<Object> elements) {
    return List.of(elements.toArray());
  }

  private static TypeSerializer linkedQueue(Class<?> type, IntFunction<Queue<Object>> make) {
    return new SequenceSerializer(
        type,
        (queue, out) -> out.writeCount(capacityOf(queue)),
        (elements, in) -> filled(make.apply(in.readCount()), elements));
  }

  private static TypeSerializer arrayQueue() {
    FieldAccessor lock = FieldAccessor.of(ArrayBlockingQueue.class, "lock");
    return new SequenceSerializer(
        ArrayBlockingQueue.class,
        (queue, out) -> {
          out.writeCapacity(capacityOf(queue), queue.size());
          out.bytes().writeBoolean(((ReentrantLock) requireNonNull(lock.get(queue))).isFair());
        },
        (elements, in) ->
            new ArrayBlockingQueue<>(
                in.readCapacity(elements.size()), in.bytes().readBoolean(), elements));
  }

  private static int capacityOf(Collection<?> queue) {
    return queue.size() + ((BlockingQueue<?>) queue).remainingCapacity();
  }

  private static Collection<Object> filled(Collection<Object> container, List<Object> elements) {
    container.addAll(elements);
    return container;
  }

  private static Stream<TypeSerializer> sorted() {
    return Stream.of(
        new SortedSerializer(TreeMap.class, TreeMap::new),
        new SortedSerializer(ConcurrentSkipListMap.class, ConcurrentSkipListMap::new),
        new SortedSerializer(PriorityQueue.class, PriorityQueue::new),
        new SortedSerializer(
            PriorityBlockingQueue.class, order -> new PriorityBlockingQueue<>(1, order)));
  }

  private static Stream<TypeSerializer> hashed() {
    return Stream.of(
            Stream.of(
                new HashMapSerializer(),
                new LinkedHashMapSerializer(),
                new ConcurrentHashMapSerializer(),
                new HashtableSerializer()),
            Stream.of(Set.of(), Set.of(0), Map.of(), Map.of(0, 0))
                .map(sample -> new ImmutableHashedSerializer(sample.getClass())),
            HashMapViewSerializer.all())
        .flatMap(some -> some);
  }

  private static Stream<TypeSerializer> constants() {
    return Stream.concat(
        Stream.of(new PlainObjectSerializer()),
        Stream.of(
                Collections.emptyList(),
                Collections.emptySet(),
                Collections.emptyMap(),
                Collections.reverseOrder())
            .map(constant -> ValueSerializers.singleton(constant.getClass(), () -> constant)));
  }
}
