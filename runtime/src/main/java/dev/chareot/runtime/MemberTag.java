package dev.chareot.runtime;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a field, record component, constant, entry method or gather handler the number that
 * checkpoints know it by, so that they still restart after it has been renamed or reordered.
 *
 * <p>An {@link Upgrade} method sees each saved field under its Java name of today. A field whose
 * number no field has any longer is called by that number, as in {@code "#3"}.
 *
 * @see TypeTag
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface MemberTag {
  /**
   * No two fields of a class, inherited ones included, may have the same, nor may two of its
   * methods. Never give the number of a member that is gone to another.
   */
  int value();
}
