package io.tarn.internal.rest;

import io.tarn.error.TarnException;
import org.jspecify.annotations.Nullable;

/** The details of a failed call, as the cause of its {@link TarnException}. */
public final class RestFailure extends Exception {
    private static final long serialVersionUID = 1;

    private final String resourceType;
    private final Outcome outcome;

    /** What is known of a failed call's effect. */
    enum Outcome {
        /** Nothing happened, and the same call would fail again. */
        REFUSED,
        /** Nothing happened, and the same call may work later. */
        POSTPONED,
        /** It may have been carried out. */
        UNKNOWN
    }

    /** The reference is what an operator needs to find the call. */
    RestFailure(String reference, String resourceType, Outcome outcome, @Nullable Throwable cause) {
        super(reference, cause);
        this.resourceType = resourceType;
        this.outcome = outcome;
    }

    /** What the server found missing or taken, such as {@code TABLE}; else empty. */
    public static String resourceType(TarnException error) {
        return error.getCause() instanceof RestFailure failure ? failure.resourceType : "";
    }

    /** Whether the server may have carried out the call all the same. */
    public static boolean leavesOpen(TarnException error) {
        return outcome(error) == Outcome.UNKNOWN;
    }

    static Outcome outcome(TarnException error) {
        return error.getCause() instanceof RestFailure failure ? failure.outcome : Outcome.REFUSED;
    }

    /** A better wording of an error, still with its request id. */
    static TarnException reworded(TarnException error, TarnException better) {
        return error.getCause() instanceof RestFailure failure
                ? new TarnException(better.code(), better.getMessage() + " (" + failure.getMessage() + ")", failure)
                : better;
    }
}
