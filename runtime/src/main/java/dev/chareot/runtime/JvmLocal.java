package dev.chareot.runtime;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class or an interface whose objects may differ between JVMs, and may change, inside a
 * {@link ReadOnly} value: a thread-safe cache, or code that is chosen for the host's CPU.
 *
 * <p>The runtime leaves such objects out when it compares values, as it does transient fields. The
 * program's answer must not depend on them.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface JvmLocal {}
