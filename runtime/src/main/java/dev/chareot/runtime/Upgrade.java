package dev.chareot.runtime;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the static method that lets a class restart from a checkpoint whose fields were different.
 *
 * <p>The method takes the {@link SavedFields} of one object, and edits them until they are the
 * class's fields of today. It runs only if they differ, and the restart is refused if they still
 * do.
 *
 * <pre>
 * &#64;Upgrade
 * static void upgrade(SavedFields saved) {
 *   saved.rename("sum", "total");
 *   saved.add("count", 0);
 * }
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Upgrade {}
