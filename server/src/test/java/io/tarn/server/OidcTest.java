package io.tarn.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.server.access.IdentityProvider;
import io.tarn.server.http.Listener;
import io.tarn.testing.server.RawClient;
import io.tarn.testing.server.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class OidcTest {
    private static final String WHOAMI = "/admin/whoami";

    @TempDir
    Path directory;

    private HttpServer provider;
    private TestServer server;
    private String issuer;
    private RSAKey key;
    private volatile JWK published;
    private volatile boolean isBroken;
    private final AtomicInteger fetches = new AtomicInteger();

    @BeforeEach
    void start() throws IOException, JOSEException {
        key = new RSAKeyGenerator(2048).keyID("first").generate();
        published = key;
        provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        issuer = "http://127.0.0.1:" + provider.getAddress().getPort();
        provider.createContext("/", exchange -> {
            try (exchange) {
                fetches.incrementAndGet();
                String body = isBroken
                        ? "<html>"
                        : exchange.getRequestURI().getPath().equals("/keys")
                                ? new JWKSet(published).toString()
                                : Json.text(Map.of("issuer", issuer, "jwks_uri", issuer + "/keys"));
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
        });
        provider.start();
        server = TestServer.start(new ServerSettings(
                Listener.plain("127.0.0.1", 0),
                directory,
                null,
                null,
                null,
                TestServer.ADMIN_TOKEN,
                new IdentityProvider.Settings(issuer, "tarn", "sub", "groups"),
                1000,
                TestServer.MAINTENANCE_ON_DEMAND));
    }

    @AfterEach
    void stop() {
        server.close();
        provider.stop(0);
    }

    private JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder()
                .issuer(issuer)
                .audience("tarn")
                .subject("admin")
                .claim("exp", Instant.now().getEpochSecond() + 600);
    }

    private RawClient.Reply call(JWTClaimsSet.Builder claims, JWSAlgorithm algorithm, String keyId, JWSSigner signer)
            throws JOSEException {
        SignedJWT jwt =
                new SignedJWT(new JWSHeader.Builder(algorithm).keyID(keyId).build(), claims.build());
        jwt.sign(signer);
        return server.as(jwt.serialize()).get(WHOAMI);
    }

    private RawClient.Reply call(JWTClaimsSet.Builder claims) throws JOSEException {
        return call(claims, JWSAlgorithm.RS256, "first", new RSASSASigner(key));
    }

    @Test
    void usersAndGroupsHaveNamesOfTheirOwn() throws JOSEException {
        server.admin()
                .post("/admin/principals", "{'name': 'ops', 'role': true, 'administrator': true}")
                .ok();
        server.admin()
                .post("/admin/principals", "{'name': 'oidc-group:platform', 'role': true, 'administrator': true}")
                .ok();

        JsonObject namesake =
                call(claims().claim("groups", List.of("ops", "admin"))).ok();
        assertThat(namesake.text("name")).isEqualTo("oidc:admin");
        assertThat(namesake.flag("administrator")).isFalse();
        for (Object groups : List.of("platform", List.of("x", "platform"))) {
            JsonObject member = call(claims().claim("groups", groups)).ok();
            assertThat(member.texts("roles")).containsExactly("oidc-group:platform");
            assertThat(member.flag("administrator")).isTrue();
        }
    }

    @Test
    void refusesEveryOtherToken() throws JOSEException {
        long now = Instant.now().getEpochSecond();
        for (JWTClaimsSet.Builder claims : List.of(
                claims().issuer(issuer + "/other"),
                claims().issuer(null),
                claims().audience("other"),
                claims().claim("aud", null),
                claims().claim("exp", now - 120),
                claims().claim("exp", null),
                claims().claim("nbf", now + 300),
                claims().subject(null),
                claims().subject(""),
                claims().subject("a\nb"))) {
            call(claims).refused(401);
        }
        server.as(new PlainJWT(claims().build()).serialize()).get(WHOAMI).refused(401);
        call(
                        claims(),
                        JWSAlgorithm.HS256,
                        "first",
                        new MACSigner(key.toPublicKey().getEncoded()))
                .refused(401);
        ECKey stranger = new ECKeyGenerator(Curve.P_256).generate();
        for (int i = 0; i < 10; i++) {
            call(claims(), JWSAlgorithm.ES256, "unknown" + i, new ECDSASigner(stranger))
                    .refused(401);
        }
        assertThat(fetches.get()).isLessThan(8);
        call(claims(), JWSAlgorithm.RS256, "first", new RSASSASigner(new RSAKeyGenerator(2048).generate()))
                .refused(401);
        call(claims()).ok();
    }

    @Test
    void followsTheProviderToANewKey() throws JOSEException {
        call(claims()).ok();
        ECKey next = new ECKeyGenerator(Curve.P_256).keyID("second").generate();
        published = next;

        call(claims(), JWSAlgorithm.ES256, "second", new ECDSASigner(next)).ok();
        call(claims().jwtID("another")).refused(401);
    }

    @Test
    void aBrokenProviderHoldsUpOnlyItsOwnUsers() throws JOSEException {
        isBroken = true;
        call(claims()).refused(503);
        server.as("not.a.jwt").get(WHOAMI).refused(401);
        server.admin().get(WHOAMI).ok();

        isBroken = false;
        server.advanceClock(Duration.ofSeconds(10));
        call(claims()).ok();
    }
}
