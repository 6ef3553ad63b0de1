package io.tarn.sql.engine;

import io.tarn.internal.csv.Dialect;
import io.tarn.internal.text.LineEnd;
import io.tarn.storage.ScratchDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/** Has DuckDB guess the separator, quote and escape character of some CSV. */
public final class CsvSniffer {
    private CsvSniffer() {}

    /** Gives nothing where DuckDB finds no dialect. */
    public static Optional<Dialect> sniff(byte[] sample) {
        try (ScratchDirectory scratch = new ScratchDirectory();
                Engine engine = new Engine();
                PreparedStatement sniff = engine.prepare(
                        "SELECT Delimiter, Quote, Escape FROM sniff_csv(?, ignore_errors = true, all_varchar = true)")) {
            Path file = scratch.newFile();
            Files.write(file, sample);
            sniff.setString(1, file.toString());
            try (ResultSet found = sniff.executeQuery()) {
                found.next();
                byte quote = (byte) (found.getString(2).equals("'") ? '\'' : '"');
                byte escape = found.getString(3).equals("\\") ? (byte) '\\' : quote;
                return Optional.of(new Dialect(found.getString(1), quote, escape, LineEnd.USUAL, false));
            }
        } catch (IOException e) {
            throw ScratchDirectory.failure(e);
        } catch (SQLException noDialect) {
            return Optional.empty();
        }
    }
}
