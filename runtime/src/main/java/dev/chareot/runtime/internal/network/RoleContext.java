package dev.chareot.runtime.internal.network;

import java.util.Set;

/**
 * What a JVM's roles share, and a follower hands on when it becomes the leader.
 *
 * @param listed the members that Akka lists at present
 */
record RoleContext(
    ControlLinks links,
    LinkSupervisor.Environment environment,
    ClusterNetwork.Listener listener,
    MembershipStatus status,
    Set<Peer> listed) {}
