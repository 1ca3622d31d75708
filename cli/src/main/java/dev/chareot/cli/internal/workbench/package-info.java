/**
 * The commands that try balancers without running a program: {@code map}, {@code compare} and
 * {@code balancers}. Every mapping is validated before it is scored or written, and in a comparison
 * one balancer's failure does not stop the others. Balancers are called one after another on the
 * main thread.
 */
@NullMarked
package dev.chareot.cli.internal.workbench;

import org.jspecify.annotations.NullMarked;
