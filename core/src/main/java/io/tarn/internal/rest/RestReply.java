package io.tarn.internal.rest;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A server's answer, and the errors that it can stand for.
 *
 * @param secrets those of the request, which a server may echo
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record RestReply(URI server, HttpResponse<?> response, byte[] body, List<String> secrets) {
    private static final int MAX_TEXT_LENGTH = 2000;

    boolean isSuccess() {
        return response.statusCode() / 100 == 2;
    }

    /** Converts the body of a success. An empty one counts as an empty object. */
    <T> T read(Function<JsonObject, T> convert) {
        Optional<JsonObject> json = body.length == 0 ? Optional.of(JsonObject.of(Map.of())) : json();
        try {
            return convert.apply(json.orElseThrow(() -> new IllegalArgumentException("it is no JSON object")));
        } catch (IllegalArgumentException e) {
            throw error(
                    ErrorCode.STORAGE,
                    "Cannot understand the answer of " + server + ": " + safe(String.valueOf(e.getMessage()))
                            + ". Check that 'uri' names a REST catalog.",
                    "",
                    RestFailure.Outcome.UNKNOWN);
        }
    }

    TarnException error() {
        if (response.statusCode() / 100 == 3) {
            return error(
                    ErrorCode.INVALID_ARGUMENT,
                    server + " redirects to "
                            + header("location").orElse("another place").replaceAll("[?#].*", "")
                            + ", and Tarn sends credentials nowhere else. Set 'uri' to the server's own address.",
                    "",
                    RestFailure.Outcome.REFUSED);
        }
        JsonObject json = json().orElse(JsonObject.of(Map.of()));
        boolean isProtocol = json.findValue("code") instanceof Long;
        // The body's code beats the status, but cannot turn a failure into a success or a doubt into a refusal.
        int status = isProtocol && json.number("code") >= 400 && json.number("code") < 600
                ? (int) json.number("code")
                : response.statusCode();
        String message = json.findValue("message") instanceof String text && !text.isBlank() ? safe(text) : null;
        if (status == 404 && message == null && !isProtocol) {
            return error(
                    ErrorCode.STORAGE,
                    server + " does not know the path " + response.uri().getRawPath()
                            + ". Check that 'uri' names a REST catalog.",
                    "",
                    RestFailure.Outcome.REFUSED);
        }
        String type = json.findValue("resourceType") instanceof String text ? text.toUpperCase(Locale.ROOT) : "";
        String opening = switch (status) {
            case 401 -> server + " does not accept the credentials. ";
            case 400, 403, 404, 409 -> message == null ? server + " refused the request." : "";
            default -> "The request to " + server + " failed. ";
        };
        return error(
                code(status),
                (opening + Objects.requireNonNullElse(message, "")).strip(),
                type,
                outcome(status, isProtocol));
    }

    /** How long the server asks to be left alone. */
    Optional<Duration> retryAfter() {
        return header("retry-after")
                .filter(text -> text.matches("\\d{1,9}"))
                .map(text -> Duration.ofSeconds(Long.parseLong(text)));
    }

    private static ErrorCode code(int status) {
        return switch (status) {
            case 400, 422 -> ErrorCode.INVALID_ARGUMENT;
            case 401 -> ErrorCode.UNAUTHENTICATED;
            case 403 -> ErrorCode.ACCESS_DENIED;
            case 404 -> ErrorCode.NOT_FOUND;
            case 409 -> ErrorCode.ALREADY_EXISTS;
            case 413, 414, 429, 431 -> ErrorCode.LIMIT_EXCEEDED;
            case 405, 501 -> ErrorCode.UNSUPPORTED;
            default -> ErrorCode.STORAGE;
        };
    }

    /** A catalog answers 503 only before it changes anything. A proxy in front of it makes no such promise. */
    private RestFailure.Outcome outcome(int status, boolean isProtocol) {
        if (status == 429 || (status == 503 && isProtocol)) {
            return RestFailure.Outcome.POSTPONED;
        }
        return status < 500 || status == 501 ? RestFailure.Outcome.REFUSED : RestFailure.Outcome.UNKNOWN;
    }

    private TarnException error(ErrorCode code, String message, String resourceType, RestFailure.Outcome outcome) {
        String reference = "HTTP " + response.statusCode()
                + header("x-request-id").map(id -> ", request " + id).orElse("");
        return new TarnException(
                code, message + " (" + reference + ")", new RestFailure(reference, resourceType, outcome, null));
    }

    private Optional<JsonObject> json() {
        try {
            return Optional.of(JsonObject.of(Json.parse(body)));
        } catch (IllegalArgumentException e) {
            // The parser's message would quote the body, which may hold a data token.
            return Optional.empty();
        }
    }

    private Optional<String> header(String name) {
        return response.headers().firstValue(name).map(this::safe);
    }

    /** One bounded line without secrets. A secret counts only as a whole word, or a short one would garble the text. */
    private String safe(String text) {
        String line = text;
        for (String secret : secrets) {
            line = secret.isEmpty()
                    ? line
                    : line.replaceAll(
                            secret.length() < 8 ? "\\b" + Pattern.quote(secret) + "\\b" : Pattern.quote(secret), "***");
        }
        line = line.replaceAll("[\\p{Cc}\\s]+", " ").strip();
        return line.length() > MAX_TEXT_LENGTH ? line.substring(0, MAX_TEXT_LENGTH) + "..." : line;
    }
}
