package dev.chareot.runtime.internal.run;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.internal.collectives.HandlerMethod;
import dev.chareot.runtime.internal.messaging.EntryInterface;
import dev.chareot.runtime.internal.messaging.EntryMethod;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.observation.ProgramMeters;
import dev.chareot.runtime.internal.serialization.NameTranslation;
import dev.chareot.runtime.internal.serialization.graph.Serializer;
import dev.chareot.runtime.internal.serialization.graph.Sink;
import dev.chareot.runtime.internal.serialization.graph.Source;
import dev.chareot.runtime.internal.serialization.graph.Unreadable;
import dev.chareot.runtime.internal.serialization.objects.StableNames;

/**
 * Writes a {@link Shared} object as a name that holds in every JVM, and after a restart. Each has
 * run the program's setup, and so has its own copy.
 */
public final class HandleSerializer extends Serializer {
  // Checkpoints of every format hold these tags.
  private static final int COLLECTION = 0;
  private static final int SINGLES = 1;
  private static final int METHOD_BY_SIGNATURE = 2;
  private static final int METHOD_BY_NUMBER = 3;
  private static final int HANDLER = 4;
  private static final int CONSTANT = 5;
  private static final int CHANNEL = 6;
  private static final int QUESTION = 7;
  private static final int GAUGE = 8;
  private static final int COUNTER = 9;

  private final Run run;

  public HandleSerializer(Run run) {
    super(Shared.class, Kind.LEAF);
    this.run = run;
  }

  @Override
  public void write(Object value, Sink sink) {
    Output output = sink.bytes();
    if (value instanceof ChareCollection collection) {
      writeCollection(output, collection, sink.isStored());
    } else if (value instanceof EntryMethod method) {
      writeMethod(output, method, sink.isStored());
    } else if (value instanceof HandlerMethod handler) {
      writeHandler(output, handler, sink.isStored());
    } else if (value instanceof Constant<?> constant) {
      output.writeByte(CONSTANT);
      output.writeVarInt(constant.number(), true);
    } else if (value instanceof ProgramInbox<?> inbox) {
      output.writeByte(inbox instanceof Channel ? CHANNEL : QUESTION);
      output.writeVarLong(inbox.id(), true);
    } else {
      ProgramMeters.Meter meter = (ProgramMeters.Meter) value;
      output.writeByte(meter.isCounter() ? COUNTER : GAUGE);
      output.writeString(meter.name());
      output.writeString(meter.description());
    }
  }

  private void writeHandler(Output output, HandlerMethod handler, boolean stored) {
    output.writeByte(HANDLER);
    output.writeString(nameOf(handler.owner(), stored));
    output.writeString(
        stored
            ? StableNames.storedSignature(handler.owner(), handler.signature())
            : handler.signature());
  }

  private String nameOf(Class<?> type, boolean stored) {
    return stored ? run.types().storedNameOf(type) : type.getName();
  }

  private void writeCollection(Output output, ChareCollection collection, boolean stored) {
    if (collection.holdsSingles()) {
      output.writeByte(SINGLES);
      output.writeString(nameOf(collection.entries().type(), stored));
    } else {
      output.writeByte(COLLECTION);
      output.writeVarInt(collection.run().catalog().ordinalOf(collection), true);
    }
  }

  /** Stored names must outlast the addition of an entry method. */
  private void writeMethod(Output output, EntryMethod method, boolean stored) {
    output.writeByte(stored ? METHOD_BY_SIGNATURE : METHOD_BY_NUMBER);
    writeCollection(output, method.collection(), stored);
    if (stored) {
      Class<?> entries = method.collection().entries().type();
      output.writeString(StableNames.storedSignature(entries, method.signature()));
    } else {
      output.writeVarInt(method.number(), true);
    }
  }

  @Override
  public Shared read(Source in) {
    return read(in.bytes(), NameTranslation.NONE);
  }

  public Shared read(Input input, NameTranslation names) {
    int tag = input.readByte();
    return switch (tag) {
      case COLLECTION, SINGLES -> readCollection(input, tag, names);
      case METHOD_BY_SIGNATURE -> {
        EntryInterface entries = readCollection(input, input.readByte(), names).entries();
        yield entries.method(readSignature(input, entries.type(), names));
      }
      case METHOD_BY_NUMBER ->
          readCollection(input, input.readByte(), names).entries().method(input.readVarInt(true));
      case HANDLER -> {
        Class<?> owner = run.types().admit(names.type(input.readString()));
        yield HandlerMethod.named(owner, readSignature(input, owner, names));
      }
      case CONSTANT -> run.constants().numbered(input.readVarInt(true));
      case CHANNEL, QUESTION -> run.inboxes().find(input.readVarLong(true), tag == CHANNEL);
      case GAUGE, COUNTER ->
          run.meters().named(input.readString(), input.readString(), tag == COUNTER);
      default -> throw new Unreadable("it has a handle of the unknown kind " + tag);
    };
  }

  private static String readSignature(Input input, Class<?> owner, NameTranslation names) {
    return StableNames.javaSignature(owner, names.method(owner, input.readString()));
  }

  private ChareCollection readCollection(Input input, int tag, NameTranslation names) {
    return tag == SINGLES
        ? run.catalog().singles(run, run.types().admit(names.type(input.readString())))
        : run.catalog().made().get(input.readVarInt(true));
  }
}
