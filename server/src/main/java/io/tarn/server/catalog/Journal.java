package io.tarn.server.catalog;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.server.access.Caller;
import io.tarn.server.database.ServerDatabase;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Makes a {@link Rewrite}, which takes many steps in storage, look like one. It is noted in the table's row before its
 * first step. If a crash or an outage interrupts it, the next request for the table, on any server, finishes it first.
 */
public record Journal(ServerDatabase database, TableDefinitions definitions) {
    /** The table, with no rewrite under way. */
    public HostedTable settled(HostedTable table) {
        return table.entry().unfinished()
                ? locked(table, () -> new HostedTable(table.catalog(), definitions.reload(table.entry()), table.name()))
                : table;
    }

    /** Runs work while no server commits to the table or rewrites it. */
    public <T> T locked(HostedTable table, Supplier<T> work) {
        return database.withTableLocked(table.entry().id(), () -> {
            database.find(
                            row -> JsonObject.parse(row.text("unfinished")),
                            "SELECT unfinished FROM entries WHERE id = ? AND unfinished IS NOT NULL",
                            table.entry().id())
                    .ifPresent(note -> resume(table, note));
            return work.get();
        });
    }

    /** @param plan checks the request, and changes nothing */
    void run(Caller caller, HostedTable table, Supplier<Rewrite> plan) {
        locked(table, () -> {
            Rewrite rewrite = plan.get();
            database.update(
                    "UPDATE entries SET unfinished = ? WHERE id = ?",
                    Json.text(Map.of(
                            "author", caller.name(), "branch", table.name().branch(), "rewrite", rewrite.toTree())),
                    table.entry().id());
            finish(caller.name(), table, () -> rewrite.apply(table));
            return true;
        });
    }

    private void resume(HostedTable named, JsonObject note) {
        HostedTable table = named.onBranch(note.text("branch"));
        Rewrite rewrite = Rewrite.of(note.object("rewrite"));
        try {
            finish(note.text("author"), table, () -> {
                rewrite.requireNoNewerCommit(table);
                rewrite.apply(table);
            });
        } catch (TarnException e) {
            if (isInterruption(e)) {
                throw e;
            }
            LoggerFactory.getLogger(Journal.class)
                    .warn("An interrupted change of {} was given up. {}", table.name(), e.getMessage());
        }
    }

    private void finish(String author, HostedTable table, Runnable steps) {
        try {
            try {
                steps.run();
            } catch (RuntimeException e) {
                if (!isInterruption(e)) {
                    close(author, table);
                }
                throw e;
            }
            close(author, table);
        } catch (TarnException e) {
            throw isInterruption(e)
                    ? new TarnException(
                            ErrorCode.COMMIT_UNKNOWN,
                            "A change of " + table.name()
                                    + " was interrupted. The server will finish it before the table is used again. "
                                    + e.getMessage(),
                            e)
                    : e;
        }
    }

    private void close(String author, HostedTable table) {
        definitions.refresh(author, table);
        database.update(
                "UPDATE entries SET unfinished = NULL WHERE id = ?",
                table.entry().id());
    }

    private static boolean isInterruption(RuntimeException failure) {
        return failure instanceof TarnException e
                && (e.code() == ErrorCode.STORAGE || e.code() == ErrorCode.COMMIT_UNKNOWN);
    }
}
