package dev.chareot.runtime.internal.assembly;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.chareot.runtime.Channel;
import dev.chareot.runtime.internal.invocation.EntryInterface;
import dev.chareot.runtime.internal.invocation.EntryMethod;
import dev.chareot.runtime.internal.invocation.GatherHandlerMethod;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.SharedHandle;
import dev.chareot.runtime.internal.model.StableNames;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.observation.ProgramMeters;
import dev.chareot.runtime.internal.program.ProgramInbox;
import dev.chareot.runtime.internal.readonly.ReadOnlyValue;
import dev.chareot.runtime.internal.serialization.NameTranslation;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;

/**
 * Writes a {@link SharedHandle} as a name that is valid in every JVM and after a restart. A name is
 * enough because every JVM runs the program's setup, and so has its own copy of the object.
 */
final class HandleSerializer extends TypeSerializer {
  // Checkpoints of every format hold these tags.
  private static final int COLLECTION = 0;
  private static final int SINGLES = 1;
  private static final int METHOD_BY_SIGNATURE = 2;
  private static final int METHOD_BY_NUMBER = 3;
  private static final int HANDLER = 4;
  private static final int READ_ONLY = 5;
  private static final int CHANNEL = 6;
  private static final int FUTURE = 7;
  private static final int GAUGE = 8;
  private static final int COUNTER = 9;

  private final RunContext run;

  HandleSerializer(RunContext run) {
    super(SharedHandle.class, Kind.LEAF);
    this.run = run;
  }

  @Override
  public void write(Object value, ObjectSink sink) {
    Output output = sink.bytes();
    if (value instanceof ChareCollection collection) {
      writeCollection(output, collection, sink.isStored());
    } else if (value instanceof EntryMethod method) {
      writeMethod(output, method, sink.isStored());
    } else if (value instanceof GatherHandlerMethod handler) {
      writeHandler(output, handler, sink.isStored());
    } else if (value instanceof ReadOnlyValue<?> readOnly) {
      output.writeByte(READ_ONLY);
      output.writeVarInt(readOnly.number(), true);
    } else if (value instanceof ProgramInbox<?> inbox) {
      output.writeByte(inbox instanceof Channel ? CHANNEL : FUTURE);
      output.writeVarLong(inbox.id(), true);
    } else {
      ProgramMeters.Meter meter = (ProgramMeters.Meter) value;
      output.writeByte(meter.isCounter() ? COUNTER : GAUGE);
      output.writeString(meter.name());
      output.writeString(meter.description());
    }
  }

  private void writeHandler(Output output, GatherHandlerMethod handler, boolean stored) {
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
      output.writeString(nameOf(collection.entryType(), stored));
    } else {
      output.writeByte(COLLECTION);
      output.writeVarInt(run.registry().ordinalOf(collection), true);
    }
  }

  /**
   * Writes an entry method. A checkpoint names it by signature, because its number changes when a
   * method is added.
   */
  private void writeMethod(Output output, EntryMethod method, boolean stored) {
    output.writeByte(stored ? METHOD_BY_SIGNATURE : METHOD_BY_NUMBER);
    writeCollection(output, method.collection(), stored);
    if (stored) {
      Class<?> entries = method.collection().entryType();
      output.writeString(StableNames.storedSignature(entries, method.signature()));
    } else {
      output.writeVarInt(method.number(), true);
    }
  }

  @Override
  public SharedHandle read(ObjectSource in) {
    return read(in.bytes(), NameTranslation.NONE);
  }

  SharedHandle read(Input input, NameTranslation names) {
    int tag = input.readByte();
    return switch (tag) {
      case COLLECTION, SINGLES -> readCollection(input, tag, names);
      case METHOD_BY_SIGNATURE -> {
        ChareCollection collection = readCollection(input, input.readByte(), names);
        yield EntryInterface.of(collection)
            .method(readSignature(input, collection.entryType(), names));
      }
      case METHOD_BY_NUMBER ->
          EntryInterface.of(readCollection(input, input.readByte(), names))
              .method(input.readVarInt(true));
      case HANDLER -> {
        Class<?> owner = run.types().admit(names.type(input.readString()));
        yield GatherHandlerMethod.named(owner, readSignature(input, owner, names));
      }
      case READ_ONLY -> run.readOnlyValues().numbered(input.readVarInt(true));
      case CHANNEL, FUTURE -> run.inboxes().find(input.readVarLong(true), tag == CHANNEL);
      case GAUGE, COUNTER ->
          run.meters().named(input.readString(), input.readString(), tag == COUNTER);
      default -> throw new UnreadableException("it has a handle of the unknown kind " + tag);
    };
  }

  private static String readSignature(Input input, Class<?> owner, NameTranslation names) {
    return StableNames.javaSignature(owner, names.method(owner, input.readString()));
  }

  private ChareCollection readCollection(Input input, int tag, NameTranslation names) {
    return tag == SINGLES
        ? run.registry().singles(run.types().admit(names.type(input.readString())))
        : run.registry().declared().get(input.readVarInt(true));
  }
}
