package io.tarn.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.BytesVector;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.format.ConstantColumns;
import io.tarn.internal.inference.ColumnEvidence;
import io.tarn.internal.jsonrows.ValueEvidence;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A file below folders such as {@code day=2026-01-31}, which stand for columns that its writer left out of it.
 *
 * @param values one row of text
 */
record FolderColumns(SourceFile file, Batch values) implements SourceFile {
    private static final Set<String> NULLS = Set.of(LayoutOptions.HIVE_NULL_PARTITION, "__DEFAULT_PARTITION__");

    static SourceFile of(SourceFile file, List<String> folders) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (String folder : folders) {
            int sign = folder.indexOf('=');
            if (sign > 0 && ColumnMatch.find(file.columns(), unescape(folder.substring(0, sign))) < 0) {
                String value = folder.substring(sign + 1);
                values.put(unescape(folder.substring(0, sign)), NULLS.contains(value) ? null : unescape(value));
            }
        }
        RowType type = RowType.of(values.keySet().stream()
                .map(name -> Field.of(name, DataTypes.STRING))
                .toList());
        return values.isEmpty()
                ? file
                : new FolderColumns(
                        file,
                        new BatchBuilder(type).add(values.values().toArray()).build());
    }

    private static String unescape(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public RowType columns() {
        return file.columns().including(values.type().fields());
    }

    @Override
    public boolean statesTypeOf(String column) {
        return values.type().find(column) < 0 && file.statesTypeOf(column);
    }

    @Override
    public Map<String, ValueEvidence> examine(LongConsumer progress, Consumer<String> notes) {
        Map<String, ValueEvidence> found = new HashMap<>(file.examine(progress, notes));
        for (String name : values.type().names()) {
            ColumnEvidence evidence = new ColumnEvidence();
            evidence.add((BytesVector) values.column(name), (byte) '"');
            found.put(name, new ValueEvidence(evidence));
        }
        return found;
    }

    @Override
    public int partCount() {
        return file.partCount();
    }

    @Override
    public long partBytes(int part) {
        return file.partBytes(part);
    }

    @Override
    public BatchReader read(int part, RowType table, LongConsumer progress) {
        RowType fromFolders =
                table.select(ColumnMatch.indexesOf(table, values.type().names()));
        ConstantColumns folders = new ConstantColumns(
                table, BatchCast.byPosition(values.type(), fromFolders).apply(values, row -> name()));
        return file.read(part, folders.storedColumns(), progress).map(folders::addTo);
    }
}
