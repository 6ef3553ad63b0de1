package io.tarn.server.http;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A refusal with the status and the resource that the protocol's clients look for. Other failures are {@link TarnException}s. */
public final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final @Nullable String resourceType;
    private final @Nullable String resourceName;

    public ApiException(int status, String message) {
        this(status, message, null, null);
    }

    public ApiException(int status, String message, @Nullable String resourceType, @Nullable String resourceName) {
        super(message, null, false, false);
        this.status = status;
        this.resourceType = resourceType;
        this.resourceName = resourceName;
    }

    public static ApiException missing(String resourceType, Object name) {
        return new ApiException(
                404,
                "There is no " + resourceType.toLowerCase(Locale.ROOT) + " " + name + ".",
                resourceType,
                name.toString());
    }

    public static ApiException taken(String resourceType, Object name) {
        return new ApiException(
                409,
                "The " + resourceType.toLowerCase(Locale.ROOT) + " " + name + " already exists.",
                resourceType,
                name.toString());
    }

    public static ApiException forbidden(String message) {
        return new ApiException(403, message);
    }

    /** Runs an operation of the core, in which whatever is missing or taken is this resource. */
    public static void about(String resourceType, Object name, Runnable operation) {
        try {
            operation.run();
        } catch (TarnException e) {
            if (e.code() != ErrorCode.NOT_FOUND && e.code() != ErrorCode.ALREADY_EXISTS) {
                throw e;
            }
            throw new ApiException(
                    e.code() == ErrorCode.NOT_FOUND ? 404 : 409,
                    String.valueOf(e.getMessage()),
                    resourceType,
                    name.toString());
        }
    }

    /** The one mapping to statuses. A failure is never 503, which clients repeat, since it may have changed something. */
    public static ApiException of(Throwable failure) {
        if (failure instanceof ApiException refusal) {
            return refusal;
        }
        if (failure instanceof IllegalArgumentException) {
            return new ApiException(400, "The request is not valid: " + failure.getMessage() + ".");
        }
        if (!(failure instanceof TarnException known)) {
            return new ApiException(500, "The server failed. Its log has the cause under this request's id.");
        }
        int status = switch (known.code()) {
            case INVALID_ARGUMENT, INVALID_DATA, LIMIT_EXCEEDED -> 400;
            case UNAUTHENTICATED -> 401;
            case ALREADY_EXISTS, COMMIT_CONFLICT -> 409;
            case UNSUPPORTED -> 501;
            // A 404 would read as a missing table, and a 403 from storage is the server's trouble.
            default -> 500;
        };
        return new ApiException(status, String.valueOf(known.getMessage()));
    }

    public int status() {
        return status;
    }

    Object body() {
        return Json.object(
                "code",
                status,
                "message",
                getMessage(),
                "resourceType",
                Tree.orNull(resourceType),
                "resourceName",
                Tree.orNull(resourceName));
    }
}
