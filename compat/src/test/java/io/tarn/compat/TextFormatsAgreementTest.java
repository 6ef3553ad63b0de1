package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.datafile.FileFormats;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.WriteRequest;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.format.FormatReaderContext;
import org.apache.paimon.format.FormatWriter;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.options.Options;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Paimon's readers of CSV, JSON and text take Tarn's files, and the reverse. */
final class TextFormatsAgreementTest {
    private static final List<String> AWKWARD = List.of("C:\\tmp\\", "a,b\\", "say \"hi\"", "NA", "", " it's;\t", "\"");

    @TempDir
    Path directory;

    private final Storage storage = new LocalStorage();

    /** Paimon needs Hadoop's native library for zstd. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "csv",
                "csv sep=; quote=' escape=/ header=true nullvalue=NA",
                "csv lineSep=|~ seq=§",
                "csv csv.field-delimiter=- csv.null-literal=0",
                "csv compression=gzip",
                "csv compression=bzip2",
                "csv compression=deflate",
                "csv compression=snappy",
                "json",
                "json lineSep=|~",
                "json compression=gzip",
                "text",
                "text lineSep=|~",
                "text compression=snappy"
            })
    void eachReadsTheOthersFilesOfEveryType(String formatAndOptions) throws IOException {
        List<String> words = List.of(formatAndOptions.split(" "));
        Map<String, String> options = new HashMap<>(Map.of("file.format", words.get(0)));
        words.stream()
                .skip(1)
                .forEach(word ->
                        options.put(word.substring(0, word.indexOf('=')), word.substring(word.indexOf('=') + 1)));
        FileFormat tarn = FileFormats.ofFormatTable(options);
        var paimon = org.apache.paimon.format.FileFormat.fromIdentifier(tarn.name(), new Options(options));
        RowType type = tarn.name().equals("text")
                ? RowType.of(Field.of("line", DataTypes.STRING.notNull()))
                : RowType.of(RandomData.allTypes().fields().stream()
                        .filter(field -> tarn.objectionTo(field).isEmpty())
                        .toList());
        var paimonType = (org.apache.paimon.types.RowType) PaimonTypes.of(type);
        List<List<Object>> rows = rows(type);

        Location ours = Location.of(directory).child("tarn" + tarn.suffix());
        try (FileWriter writer = tarn.write(storage.create(ours), WriteRequest.of(type, options))) {
            writer.write(Rows.batch(type, rows));
            writer.finish();
        }
        Location theirs = Location.of(directory).child("paimon" + tarn.suffix());
        try (PositionOutputStream out = LocalFileIO.create().newOutputStream(path(theirs), false);
                FormatWriter writer = paimon.createWriterFactory(paimonType)
                        .create(out, options.getOrDefault("compression", "none"))) {
            for (List<Object> row : rows) {
                writer.addElement(PaimonValues.toRow(paimonType, row));
            }
        }
        List<List<Object>> readByPaimon = new ArrayList<>();
        paimon.createReaderFactory(paimonType, paimonType, List.of())
                .createReader(new FormatReaderContext(
                        LocalFileIO.create(), path(ours), storage.read(ours).length, null, null))
                .forEachRemaining(row -> readByPaimon.add(PaimonValues.fromRow(paimonType, row)));

        assertSame(Rows.readAll(tarn.read(storage.open(theirs), ReadRequest.of(type))), rows);
        assertSame(readByPaimon, rows);
    }

    private static void assertSame(List<List<Object>> actual, List<List<Object>> expected) {
        assertThat(actual.size()).isEqualTo(expected.size());
        for (int row = 0; row < expected.size(); row++) {
            for (int column = 0; column < expected.get(row).size(); column++) {
                assertThat(Rows.comparableValue(actual.get(row).get(column)))
                        .as("row %d, column %d", row, column)
                        .isEqualTo(Rows.comparableValue(expected.get(row).get(column)));
            }
        }
    }

    private static List<List<Object>> rows(RowType type) {
        List<List<Object>> rows = new ArrayList<>(new RandomData(36).rows(type, 200));
        int text = type.size() == 1 ? 0 : type.children().indexOf(DataTypes.STRING);
        for (int i = 0; i < AWKWARD.size(); i++) {
            rows.set(i, new ArrayList<>(rows.get(i)));
            rows.get(i).set(text, AWKWARD.get(i));
        }
        return rows;
    }

    private static org.apache.paimon.fs.Path path(Location file) {
        return new org.apache.paimon.fs.Path(file.path());
    }
}
