package dev.chareot.runtime.internal.program;

import dev.chareot.runtime.internal.invocation.Invocation;
import dev.chareot.runtime.internal.invocation.Payload;
import dev.chareot.runtime.internal.invocation.ProxyTarget;
import dev.chareot.runtime.internal.model.ProgramSend;
import dev.chareot.runtime.internal.transport.Envelope;
import java.util.List;

/** The program's call on a proxy, for a worker of its own JVM to send. */
record ProgramCall(ProxyTarget target, Invocation call)
    implements Envelope<ProgramCallRelay>, Payload, ProgramSend {
  @Override
  public String kind() {
    return "calls to " + call.method().stableLabel();
  }

  @Override
  public Object content() {
    return List.of(target, call.method(), call.priority(), call.arguments());
  }

  @Override
  public long backlogBytes() {
    return call.bytes();
  }

  @Override
  public Class<ProgramCallRelay> protocol() {
    return ProgramCallRelay.class;
  }

  @Override
  public void openAt(ProgramCallRelay relay) {
    relay.backlog().release(call.bytes());
    relay.worker().post(target, call);
  }
}
