/**
 * Moves chares between processors.
 *
 * <p>Inside a JVM the object is handed over. Between JVMs it is serialized before it leaves, so a
 * chare that cannot go stays whole where it is. Chares that are bound together move together. Each
 * worker's thread owns its {@link dev.chareot.runtime.internal.migration.Migrator} and {@link
 * dev.chareot.runtime.internal.migration.MoveWindow}, and the root's owns the {@link
 * dev.chareot.runtime.internal.migration.MigrationRound}.
 */
@NullMarked
package dev.chareot.runtime.internal.migration;

import org.jspecify.annotations.NullMarked;
