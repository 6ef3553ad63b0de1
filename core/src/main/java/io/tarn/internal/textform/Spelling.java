package io.tarn.internal.textform;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * How values are spelled as text.
 *
 * @param paimon whether as in the files of format tables: binary in Base64, every digit of a timestamp, a local-zoned
 *     one without its zone, and every scalar of JSON as a string
 * @param zone that of a local-zoned timestamp which names none
 */
public record Spelling(boolean paimon, ZoneId zone) {
    /** For results, exports and loads. */
    public static final Spelling PLAIN = new Spelling(false, ZoneOffset.UTC);

    /** Paimon reads and writes in the time zone of its process. */
    public static Spelling ofFormatTables() {
        return new Spelling(true, ZoneId.systemDefault().normalized());
    }

    int offsetAtInstant(long epochSecond) {
        return zone instanceof ZoneOffset fixed
                ? fixed.getTotalSeconds()
                : zone.getRules().getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
    }

    /** Of an hour that the clocks show twice, this takes the first. */
    int offsetAtLocalTime(long localSecond) {
        return zone instanceof ZoneOffset fixed
                ? fixed.getTotalSeconds()
                : zone.getRules()
                        .getOffset(LocalDateTime.ofEpochSecond(localSecond, 0, ZoneOffset.UTC))
                        .getTotalSeconds();
    }
}
