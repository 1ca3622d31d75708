package dev.chareot.runtime;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a type the name that checkpoints know it by, so that they still restart after the type has
 * been renamed or moved. A type without a tag goes by its Java name.
 *
 * <p>Each saved field, enum constant, entry method and gather handler of a tagged type needs a
 * {@link MemberTag}. The type must lie in a jar or a class folder, where a restart looks for it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface TypeTag {
  /** Letters, digits, dots, hyphens and underscores. No other type of the run may have the same. */
  String value();
}
