package io.tarn.internal.stream;

import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import io.tarn.internal.scan.TimeTravel;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The options of streaming reads, besides those that choose a snapshot. */
public final class StreamOptions {
    public static final Option<String> CONSUMER_ID =
            Option.text("consumer-id", null, "The name under which a stream records its progress, and resumes.");
    static final Option<Boolean> IGNORE_PROGRESS = Option.flag(
            "consumer.ignore-progress", false, "Whether a stream starts by its options although its consumer exists.");
    public static final Option<Duration> DISCOVERY_INTERVAL = Option.duration(
            "continuous.discovery-interval",
            "1 s",
            "How long a stream that has caught up waits before it looks again.");
    private static final Option<Boolean> KEYED_OVERWRITES = Option.flag(
            "streaming-read-overwrite", false, "Whether a stream of a primary-key table reads what overwrites change.");
    private static final Option<Boolean> APPEND_OVERWRITES = Option.flag(
            "streaming-read-append-overwrite", false, "Whether a stream of an append table reads what overwrites add.");
    static final Option<Long> BOUNDED_WATERMARK = new Option<>(
            "scan.bounded.watermark",
            null,
            "Ends a stream before the first snapshot with a higher watermark.",
            TimeTravel.WATERMARK.expected(),
            TimeTravel.WATERMARK.parser());

    public static final List<Option<?>> ALL = List.of(
            CONSUMER_ID, IGNORE_PROGRESS, DISCOVERY_INTERVAL, KEYED_OVERWRITES, APPEND_OVERWRITES, BOUNDED_WATERMARK);

    private static final List<String> NOT_FOR_STREAMS = List.of(
            TimeTravel.TAG_NAME.key(),
            TimeTravel.VERSION.key(),
            TimeTravel.WATERMARK.key(),
            IncrementalRead.BETWEEN.key(),
            IncrementalRead.BETWEEN_TIMES.key(),
            "streaming.read.snapshot.delay");

    private StreamOptions() {}

    /** The option that makes a stream of this table read OVERWRITE snapshots. */
    public static Option<Boolean> overwrites(TableSchema schema) {
        return schema.hasPrimaryKey() ? KEYED_OVERWRITES : APPEND_OVERWRITES;
    }

    /** Refuses options that a stream would ignore, and a table whose changes are not its rows. */
    static void check(TableStore store) {
        Map<String, String> options = store.options();
        TimeTravel.check(options);
        for (String key : NOT_FOR_STREAMS) {
            if (options.containsKey(key)) {
                throw TarnException.invalidArgument("A stream of " + store.name() + " cannot take the option '" + key
                        + "'. Start it by 'scan.snapshot-id', 'scan.timestamp' or 'scan.mode'.");
            }
        }
        if (TimeTravel.mode(options) == TimeTravel.Mode.LATEST_DELTA) {
            throw TarnException.invalidArgument("The scan mode 'latest-delta' is for batch reads. Use 'latest'.");
        }
        TableSchema schema = store.schema();
        String engine = options.getOrDefault("merge-engine", "deduplicate").strip();
        if (schema.hasPrimaryKey()
                && ChangeOptions.producer(schema) == ChangeOptions.Producer.NONE
                && !engine.equalsIgnoreCase("deduplicate")) {
            throw TarnException.unsupported("Cannot stream " + store.name() + ": with the merge engine '" + engine
                    + "', the rows written are not the table's. Set 'changelog-producer' to 'lookup'.");
        }
    }
}
