package dev.chareot.runtime.internal.lifecycle;

import dev.chareot.runtime.internal.model.ProgramSend;
import dev.chareot.runtime.internal.transport.Envelope;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The program's request that the root start some new collections, all at once.
 *
 * @param built is completed once every worker has its chares
 */
public record CreateCollections(List<NewCollection> collections, CompletableFuture<Boolean> built)
    implements Envelope<CollectionStarter>, ProgramSend {
  @Override
  public String kind() {
    return "new collections";
  }

  /**
   * A replay must make the same collections. Their chares are not compared, since those come from
   * the checkpoint and may be made for another last step.
   */
  @Override
  public Object content() {
    return collections.stream().map(each -> each.collection().outline()).toList();
  }

  @Override
  public Class<CollectionStarter> protocol() {
    return CollectionStarter.class;
  }

  @Override
  public void openAt(CollectionStarter root) {
    root.create(collections, () -> built.complete(true));
  }
}
