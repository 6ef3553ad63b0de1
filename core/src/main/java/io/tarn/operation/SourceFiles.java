package io.tarn.operation;

import io.tarn.error.TarnException;
import io.tarn.internal.cast.ColumnMatch;
import io.tarn.internal.csv.CsvFile;
import io.tarn.internal.csv.EmptyRows;
import io.tarn.internal.csv.TypeInference;
import io.tarn.storage.InputFile;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The open files of one load, in order. */
final class SourceFiles implements AutoCloseable {
    private final List<InputFile> inputs = new ArrayList<>();
    private final List<SourceFile> files = new ArrayList<>();
    private final EmptyRows emptyRows;

    SourceFiles(EmptyRows emptyRows) {
        this.emptyRows = emptyRows;
    }

    EmptyRows emptyRows() {
        return emptyRows;
    }

    void open(Path path) {
        if (!Files.isRegularFile(path)) {
            throw Files.exists(path)
                    ? TarnException.invalidArgument(
                            "Cannot load " + path + ": it is a folder or a pipe. Name the files to load.")
                    : TarnException.notFound("Cannot load " + path + ": no such file.");
        }
        InputFile input =
                new LocalStorage().open(new Location(path.toAbsolutePath().toString()));
        inputs.add(input);
        String name = path.toString();
        files.add(
                switch (FileKind.ofInput(path, input)) {
                    case PARQUET -> new ParquetSourceFile(name, input);
                    case CSV -> new CsvSourceFile(name, CsvFile.open(input, name), emptyRows);
                });
    }

    List<SourceFile> files() {
        return files;
    }

    /**
     * The columns of a new table: those of all files, in order of appearance, and all nullable. The first Parquet file
     * with a column gives its type; otherwise it is inferred from every cell of the CSV files.
     */
    RowType inferColumns(ProgressListener progress) {
        Map<String, Field> columns = new LinkedHashMap<>();
        Set<String> typed = new HashSet<>();
        TypeInference inference = new TypeInference();
        long csvBytes = files.stream()
                .filter(CsvSourceFile.class::isInstance)
                .mapToLong(SourceFile::sizeBytes)
                .sum();
        if (csvBytes > 0) {
            progress.begin("Finding types", csvBytes, ProgressListener.Unit.BYTES);
        }
        for (SourceFile file : files) {
            List<String> names = spell(file.columns().names(), columns.keySet());
            for (int i = 0; i < names.size(); i++) {
                Field column = Field.of(names.get(i), file.columns().typeAt(i).withNullable(true));
                if (file instanceof CsvSourceFile) {
                    columns.putIfAbsent(column.name(), column);
                } else if (typed.add(column.name())) {
                    columns.put(column.name(), column);
                }
            }
            if (file instanceof CsvSourceFile csv) {
                inference.add(csv.file(), names, progress::advance);
            }
        }
        return RowType.of(columns.values().stream()
                .map(column ->
                        typed.contains(column.name()) ? column : column.withType(inference.typeOf(column.name())))
                .toList());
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
        inputs.forEach(InputFile::close);
    }
}
