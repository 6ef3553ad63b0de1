package io.tarn.bench.scale;

import io.tarn.bench.scale.Dimension.Subject;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** A command's arguments, and a pattern that its output must contain. */
record CommandJob(String title, String expected, List<String> arguments) {

    /** In an order in which each finds the table as it expects. */
    static List<CommandJob> on(Subject subject, Path scratch) {
        String table = subject.name().table();
        long rows = subject.rows();
        String sum = "SELECT sum(c2) FROM " + table;
        long total = rows * (rows - 1) / 2;
        String last = "," + (rows - 1) + "\n";
        return List.of(
                sql("Sum a column", line(total), sum),
                sql("Select a row by key", "\n0,0,0", "SELECT * FROM " + table + " WHERE part = 0 AND id = 0"),
                sql("Select all", last, "SELECT * FROM " + table),
                sql("`$files`", line(rows), "SELECT sum(record_count) FROM " + table + "$files"),
                sql("`$partitions`", line(subject.partitions()), "SELECT count(*) FROM " + table + "$partitions"),
                sql("`$snapshots`", line(subject.snapshots()), "SELECT max(snapshot_id) FROM " + table + "$snapshots"),
                command("`status`", table, "status", table),
                command("`check`", "[Nn]o fault", "check", table),
                command(
                        "`export`",
                        "%,d rows".formatted(rows),
                        "export",
                        table,
                        scratch.resolve(table + ".parquet").toString()),
                command("`tail --from-start`", last, "tail", table, "--from-start", "--no-follow", "--format=csv"),
                sql("Insert a row", "1 row", "INSERT INTO " + table + " (part, id, c2) VALUES (0, -1, 0)"),
                sql("Update all", line(total + rows + 1), "UPDATE " + table + " SET c2 = c2 + 1; " + sum),
                sql("Delete a row", line(total + rows), "DELETE FROM " + table + " WHERE id = -1; " + sum),
                command("`compact`", "[Cc]ompact", "compact", table),
                sql(
                        "Remove orphans",
                        "\n0,0,",
                        "CALL sys.remove_orphan_files('" + table + "', older_than => '" + now() + "', force => true)"),
                sql(
                        "Expire all snapshots but one",
                        line(1),
                        "CALL sys.expire_snapshots('" + table + "', 1, 1, max_deletes => 1000000); "
                                + "SELECT count(*) FROM " + table + "$snapshots"));
    }

    private static String now() {
        return LocalDateTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss"));
    }

    private static String line(long value) {
        return "\n" + value + "\n";
    }

    private static CommandJob sql(String title, String expected, String statements) {
        return command(title, expected, "sql", "--format=csv", statements);
    }

    private static CommandJob command(String title, String expected, String... arguments) {
        return new CommandJob(title, expected, List.of(arguments));
    }
}
