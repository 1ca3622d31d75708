package dev.chareot.runtime.internal.model;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.Chare;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The size of a group, and those of its members that are in this JVM. Any thread may use it. */
public final class GroupMembers {
  private volatile AtomicReferenceArray<@Nullable Chare> members;

  GroupMembers(int size) {
    members = new AtomicReferenceArray<>(size);
  }

  public int size() {
    return members.length();
  }

  public Chare get(int index) {
    return requireNonNull(members.get(index), "the group's chares have not started yet");
  }

  /** Notes a member that has come, or with null one that has left. */
  public void set(int index, @Nullable Chare member) {
    members.set(index, member);
  }

  /** No worker may be running. */
  void growTo(int size) {
    AtomicReferenceArray<@Nullable Chare> grown = new AtomicReferenceArray<>(size);
    for (int index = 0; index < size(); index++) {
      grown.set(index, members.get(index));
    }
    members = grown;
  }
}
