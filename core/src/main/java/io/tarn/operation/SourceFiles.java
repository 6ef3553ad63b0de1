package io.tarn.operation;

import static java.util.Objects.requireNonNull;

import io.tarn.internal.csv.EmptyRows;
import io.tarn.internal.jsonrows.ValueEvidence;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The open files of one load, in order. */
final class SourceFiles implements AutoCloseable {
    private static final int MAX_NOTES = 20;

    private final List<SourceFile> files = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final EmptyRows emptyRows;
    private final SourceOpener opener;

    SourceFiles(LoadInput input, EmptyRows emptyRows, ProgressListener progress) {
        this.emptyRows = emptyRows;
        this.opener = new SourceOpener(input, emptyRows, progress);
        try {
            input.names().forEach(name -> files.addAll(opener.open(name, notes::add)));
        } catch (RuntimeException | Error e) {
            Cleanup.after(e, opener::close);
            throw e;
        }
    }

    EmptyRows emptyRows() {
        return emptyRows;
    }

    List<SourceFile> files() {
        return files;
    }

    /** What was decided about the files, which the user may want to check. */
    List<String> notes() {
        List<String> shown = new ArrayList<>(notes.stream().limit(MAX_NOTES).toList());
        if (notes.size() > MAX_NOTES) {
            shown.add("There are " + (notes.size() - MAX_NOTES) + " more such notes.");
        }
        return shown;
    }

    /**
     * The columns of a new table: those of all files, in order of appearance. The first file that states a column's
     * type gives it; otherwise it is inferred from every value. None is NOT NULL, at any depth: that a writer found no
     * NULL in one file is no rule for the next.
     */
    RowType inferColumns(ProgressListener progress) {
        Map<String, @Nullable DataType> stated = new LinkedHashMap<>();
        Map<String, ValueEvidence> evidence = new HashMap<>();
        long csvBytes = files.stream()
                .filter(CsvSourceFile.class::isInstance)
                .mapToLong(SourceFile::sizeBytes)
                .sum();
        if (csvBytes > 0) {
            progress.begin("Finding types", csvBytes, ProgressListener.Unit.BYTES);
        }
        for (SourceFile file : files) {
            List<String> names = spell(file.columns().names(), stated.keySet());
            Map<String, ValueEvidence> found = file.examine(progress::advance, notes::add);
            for (int i = 0; i < names.size(); i++) {
                Field column = file.columns().field(i);
                ValueEvidence values = found.get(column.name());
                stated.putIfAbsent(names.get(i), values == null ? PortableTypes.nullable(column.type()) : null);
                if (values != null) {
                    evidence.computeIfAbsent(names.get(i), name -> new ValueEvidence())
                            .add(values);
                }
            }
        }
        List<Field> columns = new ArrayList<>();
        stated.forEach((name, type) ->
                columns.add(Field.of(name, type != null ? type : infer(name, requireNonNull(evidence.get(name))))));
        return RowType.of(columns);
    }

    private DataType infer(String column, ValueEvidence values) {
        values.strayValue()
                .ifPresent(value -> notes.add("The column " + column + " is text because of " + value + "."));
        return values.type();
    }

    /** The names, in the letter case that earlier files gave them. */
    private static List<String> spell(List<String> names, Set<String> earlier) {
        Map<String, String> spellings = new HashMap<>();
        earlier.forEach(name -> spellings.putIfAbsent(ColumnMatch.fold(name), name));
        return names.stream()
                .map(name -> earlier.contains(name) ? name : spellings.getOrDefault(ColumnMatch.fold(name), name))
                .toList();
    }

    @Override
    public void close() {
        opener.close();
    }
}
