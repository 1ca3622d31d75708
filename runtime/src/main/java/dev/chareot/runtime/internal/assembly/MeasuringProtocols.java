package dev.chareot.runtime.internal.assembly;

import dev.chareot.runtime.internal.balancing.LoanPlanner;
import dev.chareot.runtime.internal.exchange.ExchangeNode;
import dev.chareot.runtime.internal.levels.JvmContext;
import dev.chareot.runtime.internal.levels.LevelsNode;
import dev.chareot.runtime.internal.measurement.LoadMonitor;
import dev.chareot.runtime.internal.migration.MoveWindow;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.scheduling.Stopwatch;
import dev.chareot.runtime.internal.timeline.TimelineRecorder;
import dev.chareot.runtime.internal.transport.Mailbox;

/** Builds the protocols with which one worker measures its chares and carries out plans. */
final class MeasuringProtocols {
  final TimelineRecorder timeline;
  final LoadMonitor loads;

  /** The worker must already have its protocols of the lower layers. */
  MeasuringProtocols(WorkerProtocols worker, RunContext run, Engine engine) {
    int id = worker.mailbox.self();
    RunConfiguration settings = run.configuration();
    Stopwatch stopwatch = worker.stopwatch;
    timeline =
        new TimelineRecorder(
            settings.wantsTimelines(),
            id,
            run.plan(),
            run.registry(),
            worker.executor,
            () -> engine.peekNanos() - stopwatch.nanos(),
            worker.barrier::latestStep);
    loads =
        worker.mailbox.register(
            LoadMonitor.class,
            new LoadMonitor(
                id,
                run.plan(),
                settings.measuresLoad(),
                worker.router,
                timeline,
                stopwatch,
                worker.lifecycle::created,
                engine));
    Mailbox mailbox = worker.mailbox;
    Roster roster = run.roster();
    MoveWindow window =
        mailbox.register(MoveWindow.class, new MoveWindow(mailbox, roster, worker.migrator));
    ExchangeNode exchange =
        mailbox.register(ExchangeNode.class, new ExchangeNode(mailbox, engine, roster));
    JvmContext jvm =
        new JvmContext(
            run.registry(),
            run.plan(),
            settings.machine(),
            run::keyDigest,
            LoanPlanner.withinOneJvm(roster));
    mailbox.register(LevelsNode.class, new LevelsNode(mailbox, loads, window, exchange, jvm));
  }
}
