/**
 * The commands that try balancers without a program: {@code map}, {@code compare} and their list.
 */
@NullMarked
package dev.chareot.cli.internal.workbench;

import org.jspecify.annotations.NullMarked;
