package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.internal.serialization.graph.Serializer;
import dev.chareot.runtime.internal.serialization.graph.Sink;
import dev.chareot.runtime.internal.serialization.graph.Source;

/**
 * Writes a proxy as its target and priority, since its generated class has another name in each
 * JVM.
 */
public final class ProxySerializer extends Serializer {
  public ProxySerializer() {
    super(ChareProxy.class, Kind.ACYCLIC);
  }

  @Override
  public void write(Object value, Sink out) {
    ChareProxy proxy = (ChareProxy) value;
    out.reference(proxy.target());
    out.bytes().writeVarLong(proxy.priority(), false);
  }

  @Override
  public Object read(Source in) {
    return ChareProxy.of(in.reference(ProxyTarget.class), in.bytes().readVarLong(false));
  }

  @Override
  public String label(Object value, Object reference) {
    return "";
  }
}
