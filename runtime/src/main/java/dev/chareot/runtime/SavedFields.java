package dev.chareot.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The fields of one object in a checkpoint, for an {@link Upgrade} to edit. Primitives are boxed.
 * Each edit does nothing where it does not apply, so one method can serve checkpoints of any age.
 */
public interface SavedFields {
  /** Whether there is a field of this name. */
  boolean has(String name);

  /**
   * A field's value. If it leads back to the object being upgraded, other objects on that way may
   * not have had their own upgrades and hooks yet.
   *
   * @throws IllegalArgumentException if there is no such field
   */
  @Nullable Object get(String name);

  /** Gives a field a value, whether or not it had one. */
  void set(String name, @Nullable Object value);

  /** Gives a field a value, unless it was saved with one. */
  void add(String name, @Nullable Object value);

  /** Renames a field, if it was saved. */
  void rename(String from, String to);

  /** Drops a field, if it was saved. */
  void remove(String name);
}
