package dev.chareot.runtime.internal.messaging;

import dev.chareot.runtime.internal.naming.Address;
import dev.chareot.runtime.internal.naming.ChareCollection;
import dev.chareot.runtime.internal.naming.SectionHandle;

/** Whom a proxy stands for. */
public sealed interface Target {
  /** An incarnation limit that every chare is within. */
  int ANY_INCARNATION = Integer.MAX_VALUE;

  ChareCollection collection();

  static One anyHolder(Address address) {
    return new One(address, ANY_INCARNATION);
  }

  /**
   * One chare.
   *
   * @param incarnation the latest holder of the address that a message may reach
   */
  record One(Address address, int incarnation) implements Target {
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
  record All(ChareCollection collection) implements Target {
    @Override
    public String toString() {
      return "all of " + collection;
    }
  }

  /** A section. */
  record Some(SectionHandle<?> section) implements Target {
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
