package io.tarn.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.server.database.Page;
import io.tarn.server.database.Paging;
import io.tarn.server.database.Query;
import io.tarn.server.database.Row;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.http.ApiException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Bearer tokens and DLF signing keys. Each belongs to a user, expires, and can be revoked. */
public final class Credentials {
    public static final Duration DEFAULT_LIFETIME = Duration.ofDays(90);

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String IS_VALID = " AND revoked_at IS NULL AND expires_at > ?";

    private final ServerDatabase database;
    private final Clock clock;

    public enum Kind {
        BEARER,
        DLF
    }

    /** What may be shown of a credential. A signing key's id is its access key id. */
    public record Credential(
            String id,
            String principal,
            Kind kind,
            String comment,
            long createdAtMillis,
            long expiresAtMillis,
            boolean revoked) {
        private static Credential of(Row row) {
            return new Credential(
                    row.text("id"),
                    row.text("principal"),
                    row.findText("token_hash") == null ? Kind.DLF : Kind.BEARER,
                    row.text("comment"),
                    row.number("created_at"),
                    row.number("expires_at"),
                    row.findNumber("revoked_at") != null);
        }
    }

    /** A credential with its secret. */
    public record Secret(Credential credential, String text) {
        @Override
        public String toString() {
            return credential.toString();
        }
    }

    public Credentials(ServerDatabase database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    public static String newSecret() {
        return "tarn_" + Base64.getUrlEncoder().withoutPadding().encodeToString(randomBytes(32));
    }

    public Secret issue(String user, Kind kind, Duration lifetime, String comment) {
        String secret = newSecret();
        return new Secret(add(user, kind, secret, lifetime, comment), secret);
    }

    /** Registers a bearer token that somebody else chose. One that is known, revoked or not, stays as it is. */
    public void register(String user, String token, Duration lifetime, String comment) {
        add(user, Kind.BEARER, token, lifetime, comment);
    }

    private Credential add(String user, Kind kind, String secret, Duration lifetime, String comment) {
        long now = clock.millis();
        Credential credential = new Credential(
                HexFormat.of().formatHex(randomBytes(10)), user, kind, comment, now, now + lifetime.toMillis(), false);
        database.update(
                "INSERT INTO credentials (id, principal, token_hash, signing_secret, comment, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                credential.id(),
                user,
                kind == Kind.BEARER ? hash(secret) : null,
                kind == Kind.DLF ? secret : null,
                comment,
                now,
                credential.expiresAtMillis());
        return credential;
    }

    /** Whether an administrator has a valid credential, or can come through the identity provider. */
    public boolean opensAdministration() {
        String administrators =
                "SELECT name FROM principals WHERE administrator = 1 UNION SELECT member FROM memberships JOIN principals ON name = role WHERE administrator = 1";
        return database.exists(
                        "SELECT 1 FROM credentials WHERE principal IN (" + administrators + ")" + IS_VALID,
                        clock.millis())
                || database.exists("SELECT 1 FROM (" + administrators
                        + ") a WHERE name LIKE 'oidc:%' OR name LIKE 'oidc-group:%'");
    }

    public boolean isValid(String token) {
        return findBearer(hash(token)).isPresent();
    }

    public boolean knows(String token) {
        return database.exists("SELECT 1 FROM credentials WHERE token_hash = ?", hash(token));
    }

    public Page<Credential> list(@Nullable String principal, Paging paging) {
        return paging.of(
                database.list(
                        Credential::of,
                        new Query(
                                        "SELECT * FROM credentials WHERE id > ?",
                                        Objects.requireNonNullElse(paging.after(), ""))
                                .addIfGiven("AND principal = ?", principal)
                                .add("ORDER BY id LIMIT ?", paging.limit())),
                Credential::id);
    }

    public void revoke(String id) {
        if (database.update(
                        "UPDATE credentials SET revoked_at = COALESCE(revoked_at, ?), signing_secret = NULL WHERE id = ?",
                        clock.millis(),
                        id)
                == 0) {
            throw new ApiException(404, "No credential has that id.", "CREDENTIAL", null);
        }
    }

    Optional<Credential> findBearer(String tokenHash) {
        return database.find(
                Credential::of, "SELECT * FROM credentials WHERE token_hash = ?" + IS_VALID, tokenHash, clock.millis());
    }

    Optional<Secret> findSigningKey(String id) {
        return database.find(
                row -> new Secret(Credential.of(row), row.text("signing_secret")),
                "SELECT * FROM credentials WHERE id = ? AND signing_secret IS NOT NULL" + IS_VALID,
                id,
                clock.millis());
    }

    /** Tokens are long and random, so a fast hash is enough. */
    static String hash(String token) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
