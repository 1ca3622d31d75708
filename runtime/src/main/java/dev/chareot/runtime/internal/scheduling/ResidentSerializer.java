package dev.chareot.runtime.internal.scheduling;

import dev.chareot.runtime.Chare;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;

/** Takes a chare and its record to another JVM. */
public final class ResidentSerializer extends TypeSerializer {
  public ResidentSerializer() {
    super(Resident.class, Kind.ACYCLIC);
  }

  @Override
  public void write(Object value, ObjectSink out) {
    Resident resident = (Resident) value;
    out.reference(resident.address());
    out.reference(resident.chare());
    out.reference(resident.state());
    out.reference(resident.transientAttachment());
  }

  @Override
  public Object read(ObjectSource in) {
    ChareAddress address = in.reference(ChareAddress.class);
    Chare chare = in.reference(Chare.class);
    return Resident.rebuilt(
        address, chare, in.reference(ResidentState.class), (ChareAttachment) in.reference());
  }

  @Override
  public String label(Object value, Object reference) {
    return "";
  }
}
