package io.tarn.server.access;

import io.tarn.error.TarnException;
import io.tarn.server.database.Page;
import io.tarn.server.database.Paging;
import io.tarn.server.database.Query;
import io.tarn.server.database.ServerDatabase;
import java.time.Clock;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Who changed what, who was given storage credentials, and who was refused. */
public final class AuditLog {
    public static final Duration RETENTION = Duration.ofDays(90);

    private static final int MAX_TARGET_LENGTH = 2000;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");

    private final ServerDatabase database;
    private final Clock clock;

    public record Event(
            long id,
            long timeMillis,
            String requestId,
            String principal,
            String address,
            String action,
            String target,
            int status) {}

    public AuditLog(ServerDatabase database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** The request has had its effect, so a failure here must not fail it. The event then goes to the log. */
    public void record(String requestId, String principal, String address, String action, String target, int status) {
        String shown = CONTROL.matcher(target.substring(0, Math.min(target.length(), MAX_TARGET_LENGTH)))
                .replaceAll("?");
        try {
            database.updateWithOthers(sql -> sql.update(
                    "INSERT INTO audit_log (time, request_id, principal, address, action, target, status) VALUES (?, ?, ?, ?, ?, ?, ?)",
                    clock.millis(),
                    requestId,
                    principal,
                    address,
                    action,
                    shown,
                    status));
        } catch (TarnException e) {
            LoggerFactory.getLogger(AuditLog.class)
                    .error(
                            "Not in the audit log: {} {} {} {} {} {}",
                            requestId,
                            principal,
                            address,
                            action,
                            shown,
                            status);
        }
    }

    /** Newest first. */
    public Page<Event> list(@Nullable String principal, Paging paging) {
        Query query = new Query(
                        "SELECT * FROM audit_log WHERE id < ?",
                        paging.after() == null ? Long.MAX_VALUE : Long.parseLong(paging.after()))
                .addIfGiven("AND principal = ?", principal)
                .add("ORDER BY id DESC LIMIT ?", paging.limit());
        return paging.of(
                database.list(
                        row -> new Event(
                                row.number("id"),
                                row.number("time"),
                                row.text("request_id"),
                                row.text("principal"),
                                row.text("address"),
                                row.text("action"),
                                row.text("target"),
                                (int) row.number("status")),
                        query),
                event -> String.valueOf(event.id()));
    }

    public void expire() {
        database.update("DELETE FROM audit_log WHERE time < ?", clock.millis() - RETENTION.toMillis());
    }
}
