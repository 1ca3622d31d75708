package dev.chareot.runtime.internal.worker;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.balancing.Meter;
import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.Layout;
import dev.chareot.runtime.internal.serialization.graph.Serializer;
import dev.chareot.runtime.internal.serialization.graph.Sink;
import dev.chareot.runtime.internal.serialization.graph.Source;

/** Takes a chare and its record to another JVM. */
public final class ResidentSerializer extends Serializer {
  public ResidentSerializer() {
    super(Resident.class, Kind.ACYCLIC);
  }

  @Override
  public void write(Object value, Sink out) {
    Resident resident = (Resident) value;
    out.reference(resident.address());
    // Every JVM has made the members of a group for itself, so they need not be movable.
    out.reference(resident.collection().layout().hasMember(resident) ? null : resident.chare());
    out.reference(resident.state());
    out.reference(resident.meterIfAny());
  }

  @Override
  public Object read(Source in) {
    Address address = in.reference(Address.class);
    Chare chare = (Chare) in.reference();
    if (chare == null) {
      chare = ((Layout.Fixed) address.collection().layout()).members().get(address.index());
    }
    return Resident.rebuilt(
        address, chare, in.reference(ResidentState.class), (Meter) in.reference());
  }

  @Override
  public String label(Object value, Object reference) {
    return "";
  }
}
