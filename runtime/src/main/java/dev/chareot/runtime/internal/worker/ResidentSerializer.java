package dev.chareot.runtime.internal.worker;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.balancing.Meter;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.Layout;

/** Takes a chare and its record to another JVM. */
public final class ResidentSerializer extends Serializer<Resident> {
  @Override
  public void write(Kryo kryo, Output output, Resident resident) {
    kryo.writeObject(output, resident.address());
    // Every JVM has made the members of a group for itself, so they need not be movable.
    boolean known = resident.collection().layout().hasMember(resident);
    kryo.writeClassAndObject(output, known ? null : resident.chare());
    kryo.writeObject(output, resident.state());
    kryo.writeObjectOrNull(output, resident.meterIfAny(), Meter.class);
  }

  @Override
  public Resident read(Kryo kryo, Input input, Class<? extends Resident> type) {
    Address address = kryo.readObject(input, Address.class);
    Chare chare = (Chare) kryo.readClassAndObject(input);
    if (chare == null) {
      chare = ((Layout.Fixed) address.collection().layout()).members().get(address.index());
    }
    ResidentState state = kryo.readObject(input, ResidentState.class);
    return Resident.rebuilt(address, chare, state, kryo.readObjectOrNull(input, Meter.class));
  }
}
