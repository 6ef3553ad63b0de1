package io.tarn.internal.s3;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.SequenceInputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import software.amazon.awssdk.core.sync.RequestBody;

/**
 * The body for a number of requests that must overlap. Each stops short of its end until all have got that far, so a
 * store that checks a condition first and stores afterwards has let them all pass.
 */
final class RacingBody {
    /** More than the chunk that the SDK signs at a time. Some servers ignore a request until its body begins. */
    private static final int HEAD_BYTES = 130 << 10;

    private static final long MAX_WAIT_SECONDS = 2;
    /** For the store to get to the last request. */
    private static final long SETTLE_MILLIS = 40;

    private final CountDownLatch arrivals;

    RacingBody(int racers) {
        arrivals = new CountDownLatch(racers);
    }

    RequestBody shared() {
        return RequestBody.fromContentProvider(
                () -> new SequenceInputStream(new ByteArrayInputStream(new byte[HEAD_BYTES]), new LastByte()),
                HEAD_BYTES + 1,
                "application/octet-stream");
    }

    private final class LastByte extends InputStream {
        private boolean sent;

        @Override
        public int read() throws IOException {
            if (sent) {
                return -1;
            }
            arrivals.countDown();
            try {
                if (arrivals.await(MAX_WAIT_SECONDS, TimeUnit.SECONDS)) {
                    Thread.sleep(SETTLE_MILLIS);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
            sent = true;
            return 0;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            return super.read(buffer, offset, Math.min(length, 1));
        }
    }
}
