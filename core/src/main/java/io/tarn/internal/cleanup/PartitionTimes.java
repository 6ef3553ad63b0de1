package io.tarn.internal.cleanup;

import io.tarn.data.Batch;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.textform.TextForm;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the time that a partition's values spell. */
final class PartitionTimes {
    private static final String DEFAULT_FORMAT = "yyyy-M-d[ H:m:s[.SSSSSSSSS][.SSSSSS][.SSS]]";

    private final RowType type;
    private final String pattern;
    private final Pattern keys;
    private final DateTimeFormatter formatter;

    PartitionTimes(TableSchema schema) {
        type = schema.partitionType();
        pattern = RetentionOptions.PARTITION_PATTERN
                .find(schema.options())
                .orElse("$" + type.field(0).name());
        // The longest first, since one key's name may start another's.
        keys = Pattern.compile(type.names().stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "\\$(", ")")));
        if (!keys.matcher(pattern).find()
                || keys.matcher(pattern).replaceAll("").contains("$")) {
            throw TarnException.invalidArgument("The timestamp pattern '" + pattern
                    + "' must name partition keys, each after a $. They are " + type.names() + ".");
        }
        String format =
                RetentionOptions.PARTITION_FORMATTER.find(schema.options()).orElse(DEFAULT_FORMAT);
        try {
            formatter = DateTimeFormatter.ofPattern(format, Locale.ROOT);
        } catch (IllegalArgumentException e) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The timestamp formatter '" + format + "' is no pattern such as yyyyMMdd: " + e.getMessage() + ".",
                    e);
        }
    }

    /** The wall-clock time as epoch millis in UTC; the latest possible if the values spell none, so that it never expires. */
    long millisOf(BinaryRow partition) {
        Batch values = BinaryRow.toBatch(type, List.of(partition));
        String text = keys.matcher(pattern).replaceAll(key -> {
            int field = type.indexOf(key.group(1));
            return Matcher.quoteReplacement(TextForm.format(type.typeAt(field), values.column(field), 0));
        });
        try {
            TemporalAccessor parsed = formatter.parseBest(text, LocalDateTime::from, LocalDate::from);
            LocalDateTime time = parsed instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) parsed;
            return time.toInstant(ZoneOffset.UTC).toEpochMilli();
        } catch (DateTimeException | ArithmeticException e) {
            return Long.MAX_VALUE;
        }
    }
}
