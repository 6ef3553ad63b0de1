package io.tarn.internal.datafile;

import io.tarn.internal.options.Option;
import io.tarn.schema.TableSchema;
import io.tarn.types.Field;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * How much a manifest records of a column.
 *
 * @param boundLength the code points or bytes kept of a bound; 0 keeps no bounds
 */
public record StatsMode(boolean counts, int boundLength) {
    private static final StatsMode NONE = new StatsMode(false, 0);
    static final StatsMode FOR_KEYS = new StatsMode(true, 128);

    private static final Option<StatsMode> MODE = new Option<>(
            "metadata.stats-mode",
            "truncate(16)",
            "The statistics kept of each column; fields.NAME.stats-mode sets them for one.",
            "none, counts, full or truncate(N)",
            StatsMode::parse);
    private static final Option<Integer> FIRST_COLUMNS = Option.integer(
            "metadata.stats-keep-first-n-columns", "-1", -1, "How many leading columns keep statistics; -1 is all.");

    public static final List<Option<?>> OPTIONS = List.of(MODE, FIRST_COLUMNS);

    /** The mode of each of the table's columns. */
    public static List<StatsMode> ofColumns(TableSchema schema) {
        StatsMode usual = MODE.get(schema.options());
        int leading = FIRST_COLUMNS.get(schema.options());
        List<StatsMode> modes = new ArrayList<>();
        for (Field field : schema.columns().fields()) {
            String key = "fields." + field.name() + ".stats-mode";
            String own = schema.options().get(key);
            StatsMode mode = own != null ? MODE.parse(key, own) : leading < 0 || modes.size() < leading ? usual : NONE;
            modes.add(field.type() instanceof ScalarType ? mode : NONE);
        }
        return modes;
    }

    private static StatsMode parse(String spelled) {
        String text = spelled.strip().toLowerCase(Locale.ROOT);
        if (text.startsWith("truncate(") && text.endsWith(")")) {
            int length = Integer.parseInt(text, "truncate(".length(), text.length() - 1, 10);
            if (length > 0) {
                return new StatsMode(true, length);
            }
        }
        return switch (text) {
            case "none" -> NONE;
            case "counts" -> new StatsMode(true, 0);
            case "full" -> new StatsMode(true, Integer.MAX_VALUE);
            default -> throw new IllegalArgumentException();
        };
    }
}
