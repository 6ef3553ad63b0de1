package io.tarn.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions on the errors that users see. */
public final class Failures {
    private Failures() {}

    /** Asserts a one-line {@link TarnException} with this code, whose message has each of the parts. */
    public static void assertFails(ErrorCode code, ThrowingCallable action, String... messageParts) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        TarnException.class,
                        e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code))
                .hasMessageContainingAll(messageParts)
                .hasMessageNotContaining("\n");
    }
}
