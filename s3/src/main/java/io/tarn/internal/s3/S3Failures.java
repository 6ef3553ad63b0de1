package io.tarn.internal.s3;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Turns the SDK's exceptions into errors that say what to do. */
final class S3Failures {
    static final int NOT_FOUND = 404;
    static final int CONFLICT = 409;
    static final int PRECONDITION_FAILED = 412;
    static final int BAD_RANGE = 416;
    static final int NOT_IMPLEMENTED = 501;
    static final int FORBIDDEN = 403;

    private S3Failures() {}

    static <T> T attempt(String verb, ObjectName name, Supplier<T> request) {
        String start = "Cannot " + verb + " ";
        try {
            return request.get();
        } catch (S3Exception e) {
            String code =
                    e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode();
            if ("NoSuchBucket".equals(code)) {
                throw new TarnException(
                        ErrorCode.STORAGE,
                        start + name.location() + ": the bucket does not exist. Create it, or check 's3.endpoint'.",
                        e);
            }
            if (e.statusCode() == NOT_FOUND && !"NoSuchUpload".equals(code)) {
                throw new TarnException(ErrorCode.NOT_FOUND, start + name.location() + ": no such file.", e);
            }
            throw new TarnException(
                    ErrorCode.STORAGE,
                    start + name.location() + ": "
                            + reason(e.statusCode() == FORBIDDEN, code == null ? "HTTP " + e.statusCode() : code),
                    e);
        } catch (SdkException | UncheckedIOException e) {
            String message = String.valueOf(e.getMessage());
            String reason = message.contains("Unable to load credentials")
                    ? "no credentials were found. Set 's3.access-key' and 's3.secret-key', or those of the AWS tools."
                    : message.lines().findFirst().orElse("") + ". Check 's3.endpoint' and the network.";
            throw new TarnException(ErrorCode.STORAGE, start + name.location() + ": " + reason, e);
        }
    }

    /** The store's own message is left out, since it may quote the request and its token. */
    static String reason(boolean isDenied, String code) {
        return isDenied
                ? "access was denied (" + code + "). Check the credentials and what they permit."
                : "the store answered " + code + ".";
    }

    /** Whether an error from {@link #attempt} came from a reply with this status. */
    static boolean hasStatus(TarnException failure, int status) {
        return failure.getCause() instanceof S3Exception reply && reply.statusCode() == status;
    }
}
