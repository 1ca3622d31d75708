package dev.chareot.runtime.internal.model;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The credentials with which a JVM authenticates itself: a folder of keys, else a secret, else the
 * keys in the user's home folder.
 *
 * @param secret serves on loopback only
 */
public record ClusterCredentials(@Nullable Path keys, byte @Nullable [] secret) {}
