package io.tarn.bench.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.bench.engine.Unchecked;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;

/** One kept-alive HTTP connection, with so little overhead that the clients leave the cores to the server. */
final class Connection implements AutoCloseable {
    private static final String LENGTH = "Content-Length: ";

    private final Socket socket;
    private final InputStream input;
    private final String token;

    Connection(int port, String token) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        input = new BufferedInputStream(socket.getInputStream());
        this.token = token;
    }

    String get(String path) {
        return send("GET", path, "");
    }

    JsonObject post(String path, Object tree) {
        return JsonObject.of(Json.parse(
                send("POST", path, new String(Json.write(tree), UTF_8)).getBytes(UTF_8)));
    }

    private String send(String method, String path, String body) {
        return Unchecked.call(() -> {
            socket.getOutputStream()
                    .write((method + " " + path + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token
                                    + "\r\n" + LENGTH + body.getBytes(UTF_8).length + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            String status = line();
            int length = 0;
            for (String header = line(); !header.isEmpty(); header = line()) {
                length = header.startsWith(LENGTH) ? Integer.parseInt(header.substring(LENGTH.length())) : length;
            }
            String answer = new String(input.readNBytes(length), UTF_8);
            if (!status.startsWith("HTTP/1.1 200")) {
                throw new IllegalStateException(path + ": " + status + " " + answer);
            }
            return answer;
        });
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = input.read(); next != '\n'; next = input.read()) {
            if (next < 0) {
                throw new EOFException("The server closed the connection");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
