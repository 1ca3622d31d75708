/**
 * NAMD's configuration language: its keywords, their defaults, and the stages of a script.
 *
 * <p>Every keyword is supported, known to have no effect on the physics, or refused. The program's
 * thread runs this while it loads a job.
 */
@NullMarked
package dev.chareot.apps.internal.md.input.config;

import org.jspecify.annotations.NullMarked;
