package dev.chareot.runtime.internal.model;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a JVM proves itself with: a folder of keys, else a secret, else the user's own keys.
 *
 * @param secret serves on loopback only
 */
public record ClusterCredentials(@Nullable Path keys, byte @Nullable [] secret) {}
