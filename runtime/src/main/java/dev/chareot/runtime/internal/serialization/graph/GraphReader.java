package dev.chareot.runtime.internal.serialization.graph;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.io.Input;
import dev.chareot.runtime.internal.model.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the series that a {@link GraphWriter} wrote. It trusts nothing in the bytes. */
public final class GraphReader {
  private final Function<String, TypeSerializer> described;
  private final Input payload = new Input();
  private final List<TypeSerializer> classes = new ArrayList<>();
  private final List<Visit> visits = new ArrayList<>();
  private final List<@Nullable Object> objects = new ArrayList<>();
  private final List<@Nullable Object> references = new ArrayList<>();
  private final List<Object> attachments = new ArrayList<>();
  private final CycleTracker cycles = new CycleTracker();
  private final CycleCompleter completer = new CycleCompleter();
  private final ObjectSource source = new ObjectSource(payload, references, attachments);
  private long promisedReferences;

  /** An object whose references are being read. It stands in the object's place until then. */
  private static final class Visit {
    final @Nullable TypeSerializer serializer;
    final int number;
    final int first;
    int payloadStart;
    int payloadEnd;
    int end;
    @Nullable Object empty;

    /** The serializer is null for an object that was replaced. */
    Visit(@Nullable TypeSerializer serializer, int number, int first) {
      this.serializer = serializer;
      this.number = number;
      this.first = first;
      this.end = first + 1;
    }
  }

  /** The function gives the serializer for a class's description, or refuses it. */
  public GraphReader(Function<String, TypeSerializer> described) {
    this.described = described;
  }

  /**
   * The values from the input's position to its limit, of which there is at least one.
   *
   * @throws UnreadableException if they do not fit this program
   */
  public List<@Nullable Object> readAll(Input in, List<Object> attached) {
    int start = in.position();
    attachments.addAll(attached);
    try {
      // A hash table whose order could not be kept is found late, and read again as a linked one.
      do {
        forgetObjects();
        in.setPosition(start);
        payload.setBuffer(in.getBuffer());
        do {
          readValue(in);
        } while (in.position() < in.limit());
      } while (completer.takeNewSubstitutes());
      return new ArrayList<>(references);
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError failed) {
      throw UnreadableException.because(failed);
    } finally {
      forgetObjects();
      attachments.clear();
      completer.reset();
      payload.setBuffer(new byte[0]);
      source.point(payload, 0);
    }
  }

  private void forgetObjects() {
    classes.clear();
    visits.clear();
    objects.clear();
    references.clear();
    cycles.reset();
    promisedReferences = 0;
  }

  /** Leaves the value as the last of the references. */
  private void readValue(Input in) {
    begin(in);
    while (!visits.isEmpty()) {
      Visit visit = visits.get(visits.size() - 1);
      if (references.size() < visit.end) {
        begin(in);
      } else {
        end(visit);
      }
    }
  }

  private void begin(Input in) {
    int marker = in.readVarInt(true);
    source.point(in, references.size());
    switch (marker) {
      case ValueMarkers.NULL -> references.add(null);
      case ValueMarkers.EARLIER -> references.add(earlier(in.readVarInt(true)));
      case ValueMarkers.ATTACHED -> references.add(source.attachment());
      case ValueMarkers.REPLACED -> enter(new Visit(null, objects.size(), references.size()));
      case ValueMarkers.NEW_CLASS -> beginObject(readClass(in), in);
      default -> beginObject(classes.get(marker - ValueMarkers.FIRST_CLASS), in);
    }
  }

  private TypeSerializer readClass(Input in) {
    String description = in.readString();
    TypeSerializer serializer =
        description == null ? (TypeSerializer) source.attachment() : described.apply(description);
    classes.add(serializer);
    return serializer;
  }

  private void beginObject(TypeSerializer serializer, Input in) {
    switch (serializer.kind()) {
      case SCALAR -> references.add(serializer.read(source));
      case LEAF -> {
        Object leaf = serializer.read(source);
        objects.add(leaf);
        references.add(leaf);
      }
      default -> {
        int number = objects.size();
        Visit visit =
            new Visit(completer.serializerFor(number, serializer), number, references.size());
        int length = source.readLength(1);
        visit.payloadStart = in.position();
        visit.payloadEnd = in.position() + length;
        in.setPosition(visit.payloadEnd);
        visit.end = visit.first + readReferenceCount(in);
        enter(visit);
      }
    }
  }

  /**
   * Reads an object's count of references. Each takes at least a byte, so counts that add up to
   * more than the series' length are refused before anything is allocated for them.
   */
  private int readReferenceCount(Input in) {
    int count = source.readLength(1);
    promisedReferences += count;
    UnreadableException.unless(
        promisedReferences <= in.limit(), "it promises more objects than it has bytes");
    return count;
  }

  private void enter(Visit visit) {
    objects.add(visit);
    visits.add(visit);
    cycles.enter(visit.number);
  }

  private @Nullable Object earlier(int number) {
    Object object = objects.get(number);
    cycles.refer(number);
    return object instanceof Visit visit ? emptyObjectOf(visit) : object;
  }

  private Object emptyObjectOf(Visit visit) {
    if (visit.empty == null) {
      TypeSerializer serializer = visit.serializer;
      if (serializer == null || serializer.kind() != TypeSerializer.Kind.LINKABLE) {
        throw new UnreadableException("it has a cycle through an object that cannot be in one");
      }
      Input bytes =
          new Input(payload.getBuffer(), visit.payloadStart, visit.payloadEnd - visit.payloadStart);
      visit.empty = serializer.allocate(visit.end - visit.first, bytes);
    }
    return visit.empty;
  }

  private void end(Visit visit) {
    visits.remove(visits.size() - 1);
    payload.setLimit(visit.payloadEnd);
    payload.setPosition(visit.payloadStart);
    source.point(payload, visit.first);
    CycleTracker.Position position = cycles.leave(visit.number);
    Object object;
    if (position == CycleTracker.Position.OUTSIDE) {
      object = visit.serializer == null ? source.reference() : visit.serializer.read(source);
    } else {
      object = emptyObjectOf(visit);
      completer.add(visit.number, object, requireNonNull(visit.serializer).link(object, source));
    }
    if (position == CycleTracker.Position.HEAD) {
      completer.completeFrom(visit.number);
    }
    for (int last = references.size() - 1; last >= visit.first; last--) {
      references.remove(last);
    }
    objects.set(visit.number, object);
    references.add(object);
  }
}
