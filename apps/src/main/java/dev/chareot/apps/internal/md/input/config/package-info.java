/** NAMD's configuration language: its syntax, its keywords and their defaults. */
@NullMarked
package dev.chareot.apps.internal.md.input.config;

import org.jspecify.annotations.NullMarked;
