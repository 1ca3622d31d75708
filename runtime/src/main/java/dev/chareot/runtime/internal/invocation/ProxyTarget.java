package dev.chareot.runtime.internal.invocation;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import dev.chareot.runtime.internal.model.ChareAddress;
import dev.chareot.runtime.internal.model.ChareCollection;

/** The chare or chares that a proxy's calls go to. */
public sealed interface ProxyTarget {
  /** An incarnation limit that every chare is within. */
  int ANY_INCARNATION = Integer.MAX_VALUE;

  ChareCollection collection();

  static One anyHolder(ChareAddress address) {
    return new One(address, ANY_INCARNATION);
  }

  /**
   * One chare.
   *
   * @param incarnation the latest holder of the address that a message may reach
   */
  @TypeTag("chareot.target-one")
  record One(@MemberTag(1) ChareAddress address, @MemberTag(2) int incarnation)
      implements ProxyTarget {
    @Override
    public ChareCollection collection() {
      return address.collection();
    }

    @Override
    public String toString() {
      return address.toString();
    }
  }

  /** A whole collection. */
  @TypeTag("chareot.target-all")
  record All(@MemberTag(1) ChareCollection collection) implements ProxyTarget {
    @Override
    public String toString() {
      return "all of " + collection;
    }
  }

  /** A section. */
  @TypeTag("chareot.target-some")
  record Some(@MemberTag(1) SectionHandle<?> section) implements ProxyTarget {
    @Override
    public ChareCollection collection() {
      return section.members().collection();
    }

    @Override
    public String toString() {
      return section.toString();
    }
  }
}
