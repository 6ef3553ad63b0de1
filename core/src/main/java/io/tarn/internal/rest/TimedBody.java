package io.tarn.internal.rest;

import java.io.IOException;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * An answer's bytes, for which the caller waits itself. The HTTP client's own timeout ends with the headers, and waking a
 * timer's thread would add a tenth to a short call.
 */
final class TimedBody implements BodySubscriber<TimedBody> {
    private final BodySubscriber<byte[]> bytes = BodySubscribers.ofByteArray();
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();

    /** Gives up the connection if the bytes are not complete by the deadline. */
    byte[] await(long deadlineNanos) throws IOException, InterruptedException {
        CompletableFuture<byte[]> body = bytes.getBody().toCompletableFuture();
        try {
            return body.get(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw new IOException(e);
        } catch (TimeoutException e) {
            throw (IOException) new HttpTimeoutException("The body is late").initCause(e);
        } finally {
            if (!body.isDone()) {
                var unused = subscription.thenAccept(Flow.Subscription::cancel);
            }
        }
    }

    @Override
    public CompletionStage<TimedBody> getBody() {
        return CompletableFuture.completedFuture(this);
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
        bytes.onSubscribe(given);
        subscription.complete(given);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        bytes.onNext(buffers);
    }

    @Override
    public void onError(Throwable failure) {
        bytes.onError(failure);
    }

    @Override
    public void onComplete() {
        bytes.onComplete();
    }
}
