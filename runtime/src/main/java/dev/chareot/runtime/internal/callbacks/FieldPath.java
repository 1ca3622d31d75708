package dev.chareot.runtime.internal.callbacks;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * A chain of fields that starts at a callback. What a lambda captures is in fields too.
 *
 * @param parent null for a field of the callback itself
 */
record FieldPath(@Nullable FieldPath parent, Field field) {}
