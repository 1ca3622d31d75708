package dev.chareot.runtime.internal.host;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.job.RunHost;
import dev.chareot.runtime.internal.layout.AttemptLayout;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.layout.NodeClaims;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.storage.ShardHolders;
import dev.chareot.runtime.internal.storage.ShardStore;
import dev.chareot.runtime.internal.storage.StoreRequest;
import java.util.List;
import java.util.Map;

/** The host of one run that has only this JVM. */
public final class LoneJvm implements RunHost, ShardHolders {
  private final AkkaHost threads;
  private final ShardStore store = new ShardStore(null);

  public LoneJvm(AkkaHost threads) {
    this.threads = threads;
  }

  @Override
  public List<JvmOffer> awaitMembers(
      Class<?> program, RunConfiguration settings, NodeClaims claims, boolean first) {
    return List.of(
        JvmOffer.local(0, settings.deployment().workers(), settings.deployment().nodes()));
  }

  @Override
  public ShardHolders storesOf(List<JvmOffer> jvms) {
    return this;
  }

  @Override
  public <T> Map<Integer, T> ask(Map<Integer, ? extends StoreRequest<T>> requests) {
    return Map.of(0, requireNonNull(requests.get(0)).answerAt(store));
  }

  @Override
  public Engine newEngine(AttemptLayout layout) {
    return threads.newEngine(store);
  }

  @Override
  public void endRun() {
    store.close();
  }
}
