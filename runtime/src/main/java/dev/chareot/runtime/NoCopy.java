package dev.chareot.runtime;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Passes a value by reference inside a JVM, where it would otherwise be copied for each receiver.
 *
 * <p>On a parameter of an entry method, it holds for that argument, and for a callback's value that
 * arrives there. On a class or an interface, it holds for every value of that type wherever it is
 * sent: in a message, a contribution, a channel or a spawned chare's fields.
 *
 * <p>It is a promise. The sender must not change the value until a reply or a reduction proves that
 * every receiver is done with it, and the receivers of a broadcast or multicast must only read it.
 * The simulator ({@code --chaos}) fails a run that breaks the promise.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.PARAMETER, ElementType.TYPE})
public @interface NoCopy {}
