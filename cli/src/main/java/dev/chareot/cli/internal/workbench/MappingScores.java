package dev.chareot.cli.internal.workbench;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.chareot.cli.internal.output.PredictionJson;
import org.jspecify.annotations.Nullable;

/**
 * A mapping's scores, under their JSON keys. {@code balanceMs} is the strategy's time alone. Only a
 * recorded run has a prediction.
 */
public record MappingScores(
    double hopBytes,
    double hopsPerByte,
    double imbalance,
    double maxLinkBytes,
    int migrations,
    long migrationBytes,
    double balanceMs,
    @JsonUnwrapped @Nullable PredictionJson prediction) {}
