package io.tarn.server.api;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.options.Option;
import io.tarn.server.access.Credentials;
import io.tarn.server.access.Principals;
import io.tarn.server.access.Principals.Principal;
import io.tarn.server.api.Endpoint.Effect;
import io.tarn.server.http.ApiException;
import io.tarn.server.http.Tree;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** For administrators: users, roles and credentials. */
record PrincipalAdminEndpoints(Services services) {
    private static final Option<Duration> LIFETIME =
            Option.duration("lifetime", null, "How long a credential is valid.");
    private static final Duration MAX_LIFETIME = Duration.ofDays(3660);

    void addTo(Routes routes) {
        Principals principals = services.principals();
        routes.open(
                "GET /admin/whoami",
                Effect.READS,
                call -> Json.object(
                        "name",
                        call.caller().name(),
                        "roles",
                        call.caller().identities().stream()
                                .filter(name -> !name.equals(call.caller().name()))
                                .toList(),
                        "administrator",
                        call.caller().administrator(),
                        "trustedEngine",
                        call.caller().trustedEngine()));
        routes.admin(
                "GET",
                "/principals",
                call -> Tree.page(
                        "principals",
                        principals
                                .list(call.paging())
                                .map(principal -> Json.object(
                                        "name",
                                        principal.name(),
                                        "kind",
                                        principal.kind().name(),
                                        "administrator",
                                        principal.administrator(),
                                        "trustedEngine",
                                        principal.trustedEngine(),
                                        "roles",
                                        principals.rolesOf(principal.name())))));
        routes.admin("POST", "/principals", call -> {
            Principal principal = withFlags(
                    call,
                    new Principal(
                            call.body().text("name"),
                            call.body().flag("role", false) ? Principals.Kind.ROLE : Principals.Kind.USER,
                            false,
                            false));
            if (!principals.create(principal)) {
                throw ApiException.taken("PRINCIPAL", principal.name());
            }
            return Routes.DONE;
        });
        change(routes, "POST", "/principals/{principal}", call -> {
            Principal old = principals.get(call.parameter("principal"));
            Principal changed = withFlags(call, old);
            principals.update(old.administrator() && !changed.administrator() ? notOwn(call, changed) : changed);
        });
        change(routes, "DELETE", "/principals/{principal}", call -> {
            Principal principal = principals.get(call.parameter("principal"));
            String kind = call.exchange().findParameter("kind");
            if (kind != null && !principal.kind().name().equalsIgnoreCase(kind)) {
                throw TarnException.invalidArgument(principal.name() + " is no " + kind + ".");
            }
            principals.delete((principal.administrator() ? notOwn(call, principal) : principal).name());
        });
        change(
                routes,
                "POST",
                "/principals/{principal}/roles/{role}",
                call -> principals.addToRole(call.parameter("principal"), call.parameter("role")));
        change(routes, "DELETE", "/principals/{principal}/roles/{role}", call -> {
            Principal role = principals.get(call.parameter("role"));
            boolean isOwn = role.administrator()
                    && call.parameter("principal").equals(call.caller().name());
            principals.removeFromRole(call.parameter("principal"), (isOwn ? notOwn(call, role) : role).name());
        });
        routes.admin(
                "GET",
                "/credentials",
                call -> Tree.page(
                        "credentials",
                        services.credentials()
                                .list(call.exchange().findParameter("principal"), call.paging())
                                .map(PrincipalAdminEndpoints::tree)));
        routes.admin("POST", "/credentials", this::issue);
        change(
                routes,
                "DELETE",
                "/credentials/{id}",
                call -> services.credentials().revoke(call.parameter("id")));
    }

    private static void change(Routes routes, String method, String path, Consumer<Call> change) {
        routes.admin(method, path, call -> {
            change.accept(call);
            return Routes.DONE;
        });
    }

    private static Principal withFlags(Call call, Principal old) {
        return call.noting(new Principal(
                old.name(),
                old.kind(),
                call.body().flag("administrator", old.administrator()),
                call.body().flag("trustedEngine", old.trustedEngine())));
    }

    /** So that a server keeps an administrator. */
    private static Principal notOwn(Call call, Principal principal) {
        if (call.caller().identities().contains(principal.name())) {
            throw TarnException.invalidArgument(
                    "You cannot take away your own administration. Ask another administrator.");
        }
        return principal;
    }

    private Object issue(Call call) {
        JsonObject body = call.body();
        Principal user = services.principals().get(call.noting(body.text("principal")));
        if (user.kind() != Principals.Kind.USER) {
            throw TarnException.invalidArgument(user.name() + " is a role. Only a user has credentials.");
        }
        String given = body.findText(LIFETIME.key());
        Duration lifetime =
                given == null ? Credentials.DEFAULT_LIFETIME : LIFETIME.parse("member", LIFETIME.key(), given);
        if (lifetime.compareTo(MAX_LIFETIME) > 0) {
            throw TarnException.invalidArgument("A credential lasts at most " + MAX_LIFETIME.toDays() + " days.");
        }
        Credentials.Secret secret = services.credentials()
                .issue(
                        user.name(),
                        body.flag("dlf", false) ? Credentials.Kind.DLF : Credentials.Kind.BEARER,
                        lifetime,
                        Objects.requireNonNullElse(body.findText("comment"), ""));
        call.noting(secret.credential().id());
        Map<String, @Nullable Object> tree = tree(secret.credential());
        tree.put("secret", secret.text());
        return tree;
    }

    private static Map<String, @Nullable Object> tree(Credentials.Credential credential) {
        return Json.object(
                "id",
                credential.id(),
                "principal",
                credential.principal(),
                "kind",
                credential.kind().name(),
                "comment",
                credential.comment(),
                "createdAt",
                credential.createdAtMillis(),
                "expiresAt",
                credential.expiresAtMillis(),
                "revoked",
                credential.revoked());
    }
}
