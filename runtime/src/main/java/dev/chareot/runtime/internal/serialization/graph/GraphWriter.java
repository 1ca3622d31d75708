package dev.chareot.runtime.internal.serialization.graph;

import com.esotericsoftware.kryo.io.Output;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.TraceContext;
import dev.chareot.runtime.internal.model.UnmovableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a series of values, which may share objects and form cycles. */
public final class GraphWriter {
  private static final int FIRST_PAYLOAD_BYTES = 256;
  private static final int MAX_KEPT_PAYLOAD_BYTES = 1 << 20;
  private static final int MAX_KEPT_OBJECTS = 1 << 12;
  private static final int LONGEST_PATH = 12;

  private final WritePolicy policy;
  private final Map<Class<?>, KnownClass> classes = new HashMap<>();
  private final IdentityHashMap<TypeSerializer, KnownClass> bySerializer = new IdentityHashMap<>();
  private final List<Visit> visits = new ArrayList<>();
  private final List<@Nullable Object> references = new ArrayList<>();
  private final List<Object> attachments = new ArrayList<>();
  private final CycleTracker cycles = new CycleTracker();
  private final Output payload = new Output(FIRST_PAYLOAD_BYTES, -1);
  private final ObjectSink sink;
  private IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
  private int objectCount;
  private int classCount;
  private long series;

  private static final class KnownClass {
    final TypeSerializer serializer;
    final @Nullable String description;
    long series = -1;
    int marker;

    KnownClass(TypeSerializer serializer, @Nullable String description) {
      this.serializer = serializer;
      this.description = description;
    }
  }

  /** An object whose references are being written. They are the last ones in the list. */
  private static final class Visit {
    final Object value;
    final @Nullable TypeSerializer serializer;
    final int number;
    final int first;
    int next;

    /** The serializer is null for an object that has been replaced. */
    Visit(Object value, @Nullable TypeSerializer serializer, int number, int first) {
      this.value = value;
      this.serializer = serializer;
      this.number = number;
      this.first = first;
      this.next = first;
    }
  }

  public GraphWriter(WritePolicy policy) {
    this.policy = policy;
    this.sink = new ObjectSink(payload, references, attachments, policy.isStored());
  }

  /** Adds a value to the series. After a failure, the series must be {@linkplain #reset ended}. */
  public void write(@Nullable Object root, Output out) {
    begin(root, out);
    while (!visits.isEmpty()) {
      Visit visit = visits.get(visits.size() - 1);
      if (visit.next < references.size()) {
        begin(references.get(visit.next++), out);
      } else {
        end(visit);
      }
    }
  }

  /** The objects that the series has passed beside its bytes. */
  public List<Object> attachments() {
    return attachments;
  }

  /** Ends the series, and lets go of its objects. */
  public void reset() {
    // Clearing a table costs its capacity, so the next series gets one as large as this needed.
    numbers = new IdentityHashMap<>(Math.min(objectCount, MAX_KEPT_OBJECTS));
    if (payload.getBuffer().length > MAX_KEPT_PAYLOAD_BYTES) {
      payload.setBuffer(new byte[FIRST_PAYLOAD_BYTES], -1);
    }
    visits.clear();
    references.clear();
    attachments.clear();
    cycles.reset();
    objectCount = 0;
    classCount = 0;
    series++;
  }

  private void begin(@Nullable Object value, Output out) {
    if (value == null || (value instanceof TraceContext && sink.isStored())) {
      out.writeVarInt(ValueMarkers.NULL, true);
    } else if (policy.attaches(value, this)) {
      attach(value, out);
    } else {
      KnownClass known;
      try {
        known = classOf(value);
      } catch (UnmovableException unmovable) {
        refuse(value, unmovable, out);
        return;
      }
      beginObject(value, known, out);
    }
  }

  @SuppressWarnings("ReferenceEquality") // A replacement may equal what it replaces.
  private void beginObject(Object value, KnownClass known, Output out) {
    TypeSerializer serializer = known.serializer;
    if (serializer.kind() == TypeSerializer.Kind.SCALAR) {
      writeClass(known, out);
      sink.redirect(out);
      serializer.write(value, sink);
      return;
    }
    Integer earlier = numbers.putIfAbsent(value, objectCount);
    if (earlier != null) {
      out.writeVarInt(ValueMarkers.EARLIER, true);
      out.writeVarInt(earlier, true);
      cycles.refer(earlier);
      return;
    }
    int number = objectCount++;
    int first = references.size();
    try {
      Object replacement = isReplacement(value) ? value : serializer.replace(value);
      if (replacement != value) {
        out.writeVarInt(ValueMarkers.REPLACED, true);
        references.add(replacement);
        enter(new Visit(value, null, number, first));
      } else if (serializer.kind() == TypeSerializer.Kind.LEAF) {
        writeClass(known, out);
        sink.redirect(out);
        serializer.write(value, sink);
      } else {
        writeBranch(value, known, first, out);
        enter(new Visit(value, serializer, number, first));
      }
    } catch (RuntimeException failed) {
      // Nothing of the object is in the stream yet: a leaf refuses a value in replace().
      references.subList(first, references.size()).clear();
      numbers.remove(value);
      objectCount--;
      refuse(value, failed, out);
    }
  }

  /** As in Java's serialization, a replacement of its original's class is not replaced again. */
  private boolean isReplacement(Object value) {
    return isReplacing() && value.getClass() == visits.get(visits.size() - 1).value.getClass();
  }

  /** Whether the value that is being met stands in for another. */
  public boolean isReplacing() {
    return !visits.isEmpty() && visits.get(visits.size() - 1).serializer == null;
  }

  private void writeBranch(Object value, KnownClass known, int first, Output out) {
    payload.setPosition(0);
    sink.redirect(payload);
    known.serializer.write(value, sink);
    writeClass(known, out);
    out.writeVarInt(payload.position(), true);
    out.writeBytes(payload.getBuffer(), 0, payload.position());
    out.writeVarInt(references.size() - first, true);
  }

  private void enter(Visit visit) {
    visits.add(visit);
    cycles.enter(visit.number);
  }

  private void end(Visit visit) {
    visits.remove(visits.size() - 1);
    for (int last = references.size() - 1; last >= visit.first; last--) {
      references.remove(last);
    }
    if (cycles.leave(visit.number) != CycleTracker.Position.OUTSIDE
        && (visit.serializer == null || visit.serializer.kind() == TypeSerializer.Kind.ACYCLIC)) {
      Class<?> type = visit.value.getClass();
      throw new UnmovableException(
          pathTo(visit.value),
          (type.isHidden() ? "a lambda" : "a " + type.getName())
              + " in a cycle of references, and can be rebuilt only from finished parts");
    }
  }

  private KnownClass classOf(Object value) {
    KnownClass known = classes.get(value.getClass());
    if (known == null) {
      known =
          bySerializer.computeIfAbsent(
              policy.serializerOf(value.getClass()),
              serializer -> new KnownClass(serializer, policy.describe(serializer)));
      classes.put(value.getClass(), known);
    }
    return known;
  }

  private void writeClass(KnownClass known, Output out) {
    if (known.series == series) {
      out.writeVarInt(known.marker, true);
      return;
    }
    known.series = series;
    known.marker = ValueMarkers.FIRST_CLASS + classCount++;
    out.writeVarInt(ValueMarkers.NEW_CLASS, true);
    out.writeString(known.description);
    if (known.description == null) {
      sink.redirect(out);
      sink.attach(known.serializer);
    }
  }

  private void attach(Object value, Output out) {
    out.writeVarInt(ValueMarkers.ATTACHED, true);
    sink.redirect(out);
    sink.attach(value);
  }

  private void refuse(Object value, RuntimeException failed, Output out) {
    if (failed instanceof UnmovableException unmovable) {
      if (unmovable.path().startsWith(".")) {
        // The fault is in a field that the value's class declares.
        throw new UnmovableException(
            pathTo(value, ErrorPathNames.of(value.getClass())) + unmovable.path(),
            unmovable.what());
      }
      policy.refuse(value, unmovable.what(), this);
    } else if (failed instanceof AbortException) {
      throw failed;
    } else {
      policy.refuse(value, "beyond the serializer (" + failed + ")", this);
    }
    attach(value, out);
  }

  /**
   * The last step to the value that is being met, such as {@code Cell.next}, whatever the depth.
   */
  public String stepTo(Object value) {
    Object reference = value;
    for (int depth = visits.size() - 1; depth >= 0; depth--) {
      Visit visit = visits.get(depth);
      String label = labelOf(visit, reference);
      if (label.startsWith(".")) {
        return visit.value.getClass().getName() + label;
      }
      reference = visit.value;
    }
    return "";
  }

  /** The path from the program's outermost object to the value that is being met. */
  public String pathTo(Object value) {
    return pathTo(value, UnmovableException.NO_PATH);
  }

  /** As {@link #pathTo(Object)}, with the name to give a value that is itself the outermost. */
  public String pathTo(Object value, String outermost) {
    List<String> steps = new ArrayList<>();
    for (int depth = 0; depth < visits.size(); depth++) {
      Visit visit = visits.get(depth);
      String label =
          labelOf(visit, depth + 1 < visits.size() ? visits.get(depth + 1).value : value);
      if (steps.isEmpty() && label.startsWith(".")) {
        steps.add(ErrorPathNames.of(visit.value.getClass()) + label);
      } else if (!label.isEmpty() && !(steps.isEmpty() && label.startsWith("["))) {
        steps.add(label);
      }
    }
    if (steps.size() > LONGEST_PATH) {
      steps.subList(LONGEST_PATH / 2, steps.size() - LONGEST_PATH / 2).clear();
      steps.add(LONGEST_PATH / 2, ".(...)");
    }
    return steps.isEmpty() ? outermost : String.join("", steps);
  }

  /** Whether the value that is being met is the outer object of an inner class or a lambda. */
  public boolean isCaptured(Object value) {
    Visit parent = visits.isEmpty() ? null : visits.get(visits.size() - 1);
    return parent != null
        && (parent.value.getClass().isHidden() || labelOf(parent, value).startsWith(".this$"));
  }

  private static String labelOf(Visit visit, Object reference) {
    return visit.serializer == null ? "" : visit.serializer.label(visit.value, reference);
  }
}
