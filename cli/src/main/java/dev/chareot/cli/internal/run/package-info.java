/**
 * {@code chareot run}: its flags, those who watch the run, and the table and JSON that close it.
 */
@NullMarked
package dev.chareot.cli.internal.run;

import org.jspecify.annotations.NullMarked;
