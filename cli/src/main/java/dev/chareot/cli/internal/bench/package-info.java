/**
 * {@code chareot bench}: the flags, printing and result files around the {@code benchmarks} module.
 * Output paths are checked before anything is measured, and each result is printed as soon as it is
 * known. It runs on the main thread.
 */
@NullMarked
package dev.chareot.cli.internal.bench;

import org.jspecify.annotations.NullMarked;
