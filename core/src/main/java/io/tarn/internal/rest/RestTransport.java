package io.tarn.internal.rest;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.JsonObject;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.net.ssl.SSLHandshakeException;

/**
 * Sends authenticated requests to one server. Thread-safe, and holds nothing that needs closing.
 *
 * <p>A request is repeated only if it changes nothing or is known not to have been carried out. Every failure is a {@link
 * TarnException} that {@link RestFailure} can tell more about.
 */
public final class RestTransport {
    private static final int PAGE_SIZE = 1000;
    private static final int MAX_EMPTY_PAGES = 1000;
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final long MAX_PAUSE_MILLIS = 30_000;
    /** The HTTP client takes no timeout of zero, and none that overflows its clock. */
    private static final long MAX_TIMEOUT_MILLIS = TimeUnit.DAYS.toMillis(365);

    private final HttpClient http;
    private final URI server;
    private final Authenticator authenticator;
    private final Map<String, String> headers;
    private final Duration timeout;
    private final int maxRetries;

    /** Takes {@code uri}, credentials and {@code header.X} from catalog options, and sends nothing yet. */
    public static RestTransport of(Map<String, String> options, Clock clock) {
        URI server = RestOptions.address(options);
        return new RestTransport(
                HttpClients.of(server, options), server, Authenticator.of(options, server, clock), options);
    }

    private RestTransport(HttpClient http, URI server, Authenticator authenticator, Map<String, String> options) {
        this.http = http;
        this.server = server;
        this.authenticator = authenticator;
        headers = RestOptions.headers(options);
        long millis = TimeUnit.MILLISECONDS.convert(RestOptions.TIMEOUT.get(options));
        timeout = Duration.ofMillis(Math.max(1, Math.min(millis, MAX_TIMEOUT_MILLIS)));
        maxRetries = RestOptions.RETRIES.get(options);
    }

    /** The same server and credentials, whatever the options say, with their headers and limits. */
    RestTransport tunedBy(Map<String, String> options) {
        return new RestTransport(http, server, authenticator, options);
    }

    public URI server() {
        return server;
    }

    /** Makes a call whose answer does not matter. */
    public void send(RestRequest request) {
        succeed(request);
    }

    /** Makes a call. The reader refuses a malformed answer with an {@link IllegalArgumentException}. */
    public <T> T call(RestRequest request, Function<JsonObject, T> reader) {
        return succeed(request).read(reader);
    }

    /** Collects one member's elements from all pages. An empty page does not end the listing, but it cannot go on for ever. */
    public <T> List<T> list(RestRequest request, String member, Function<Object, T> reader) {
        record Page<E>(List<E> items, String next) {}
        List<T> all = new ArrayList<>();
        Set<String> tokens = new HashSet<>();
        RestRequest next = request.with("maxResults", String.valueOf(PAGE_SIZE));
        for (int emptyPages = 0; ; ) {
            Page<T> page = call(
                    next,
                    json -> new Page<>(
                            json.findValue(member) == null
                                    ? List.<T>of()
                                    : json.list(member).stream().map(reader).toList(),
                            Objects.requireNonNullElse(json.findText("nextPageToken"), "")));
            all.addAll(page.items());
            boolean repeats = !tokens.add(page.next());
            if (page.next().isEmpty() || (repeats && page.items().isEmpty())) {
                return all;
            }
            emptyPages = page.items().isEmpty() ? emptyPages + 1 : 0;
            if (repeats || emptyPages == MAX_EMPTY_PAGES) {
                throw new TarnException(
                        ErrorCode.STORAGE,
                        "Cannot list the " + member + " of " + server
                                + ": its pages never end. Have the server fixed.");
            }
            next = next.with("pageToken", page.next());
        }
    }

    private RestReply succeed(RestRequest request) {
        for (int retries = 0; ; retries++) {
            long pauseMillis = FIRST_PAUSE_MILLIS << Math.min(retries, 16);
            TarnException failure;
            try {
                RestReply reply = exchange(request);
                if (reply.isSuccess()) {
                    return reply;
                }
                pauseMillis = reply.retryAfter().map(Duration::toMillis).orElse(pauseMillis);
                failure = reply.error();
            } catch (IOException e) {
                failure = broken(request, e);
            }
            RestFailure.Outcome outcome = RestFailure.outcome(failure);
            boolean isSafe = outcome == RestFailure.Outcome.POSTPONED
                    || (outcome == RestFailure.Outcome.UNKNOWN && request.isRepeatable());
            if (!isSafe || retries == maxRetries || !pause(pauseMillis)) {
                throw failure;
            }
        }
    }

    /** Not with {@code sendAsync}, which starts a thread for each answer on a machine of up to two cores. */
    private RestReply exchange(RestRequest request) throws IOException {
        Authenticator.Proof proof = authenticator.prove(request, headers);
        HttpRequest built = build(request, proof);
        long deadlineNanos = System.nanoTime() + timeout.toNanos();
        try {
            HttpResponse<TimedBody> response = http.send(built, start -> new TimedBody());
            return new RestReply(server, response, response.body().await(deadlineNanos), proof.secrets());
        } catch (IllegalArgumentException e) {
            // This is how the client reports a malformed header in the answer.
            throw new IOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unanswered("the wait was interrupted", RestFailure.Outcome.UNKNOWN, e);
        } catch (IOException e) {
            boolean isLate = System.nanoTime() - deadlineNanos >= 0
                    || (e instanceof HttpTimeoutException && !(e instanceof HttpConnectTimeoutException));
            if (isLate) {
                throw unanswered(
                        "it took over " + timeout.toMillis() + " ms. Try again, or raise 'tarn.rest.timeout'",
                        RestFailure.Outcome.UNKNOWN,
                        e);
            }
            throw e;
        }
    }

    /** The client's complaint about a header quotes its value, so it is not kept as a cause. */
    @SuppressWarnings("UnusedException")
    private HttpRequest build(RestRequest request, Authenticator.Proof proof) {
        String query = request.rawQuery();
        HttpRequest.Builder builder =
                HttpRequest.newBuilder(URI.create(server + request.path() + (query.isEmpty() ? "" : "?" + query)));
        if (request.body() == null) {
            builder.method(request.method(), HttpRequest.BodyPublishers.noBody());
        } else {
            builder.method(request.method(), HttpRequest.BodyPublishers.ofByteArray(request.content()))
                    .header("content-type", "application/json");
        }
        proof.headers().forEach((name, value) -> {
            try {
                builder.setHeader(name, value);
            } catch (IllegalArgumentException e) {
                throw TarnException.invalidArgument(
                        "Cannot send the header '" + name
                                + "': HTTP forbids its name or a character in it. Check the credentials and the 'header.' options.");
            }
        });
        return builder.timeout(timeout).build();
    }

    private TarnException broken(RestRequest request, Throwable cause) {
        if (cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException) {
            return unanswered(
                    "it cannot be reached. Check 'uri', and that the server runs",
                    RestFailure.Outcome.POSTPONED,
                    cause);
        }
        if (cause instanceof SSLHandshakeException) {
            return unanswered(
                    "TLS failed (" + cause.getMessage() + "). For a private authority, set 'tarn.rest.ca-file'",
                    RestFailure.Outcome.REFUSED,
                    cause);
        }
        return unanswered(
                request.isRepeatable()
                        ? "the connection broke. Try again, and check whether 'uri' needs http or https"
                        : "the connection broke. Check whether the call took effect, and try again",
                RestFailure.Outcome.UNKNOWN,
                cause);
    }

    private TarnException unanswered(String problem, RestFailure.Outcome outcome, Throwable cause) {
        return new TarnException(
                ErrorCode.STORAGE,
                "There is no answer from " + server + ": " + problem + ".",
                new RestFailure("no answer", "", outcome, cause));
    }

    /** Returns false if the thread is interrupted. The jitter keeps many clients from returning together. */
    private static boolean pause(long millis) {
        long bounded = Math.min(millis, MAX_PAUSE_MILLIS);
        try {
            Thread.sleep(bounded + ThreadLocalRandom.current().nextLong(bounded / 4 + 1));
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
