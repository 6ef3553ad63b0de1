package io.tarn.internal.hive;

import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;
import org.slf4j.LoggerFactory;

/** Opens connections to the first of a metastore's servers that answers. */
final class HiveConnector {
    private static final Pattern ADDRESS =
            Pattern.compile("thrift://([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?/?");
    private static final int DEFAULT_PORT = 9083;
    private static final int MAX_PORT = 65_535;
    private static final int CONNECT_MILLIS = 10_000;

    private static final Option<Duration> TIMEOUT =
            Option.duration("hive.metastore.client.socket.timeout", "600 s", "How long to wait for a reply.");

    private static final Map<String, String> UNSUPPORTED = Map.of(
            "sasl.enabled",
            "Kerberos",
            "use.SSL",
            "TLS",
            "thrift.framed.transport.enabled",
            "framed transport",
            "thrift.compact.protocol.enabled",
            "the compact protocol");

    /**
     * Checks to turn off for a session. The first fails a listing that meets one of Hive's insert-only tables. The second
     * compares columns by position, and so would refuse to follow a table from which one was dropped.
     */
    private static final List<String> CHECKS =
            List.of("hive.metastore.client.capability.check", "hive.metastore.disallow.incompatible.col.type.changes");

    private final List<InetSocketAddress> servers;
    private final String uris;
    private final int timeoutMillis;
    private final Optional<String> user;
    private volatile int lastAnswered;

    HiveConnector(HiveSettings settings) {
        UNSUPPORTED.forEach((key, feature) -> {
            if (settings.find(key).map(Boolean::parseBoolean).orElse(false)) {
                throw TarnException.unsupported("The Hive Metastore asks for " + feature + " ('hive.metastore." + key
                        + "'), which Tarn does not speak. Use an address of it that does not, or another catalog.");
            }
        });
        uris = settings.uris()
                .orElseThrow(
                        () -> TarnException.invalidArgument(
                                "A Hive catalog needs the option 'uri', such as thrift://host:9083, or a hive-site.xml with 'hive.metastore.uris' in 'hive-conf-dir'."));
        servers = Stream.of(uris.split(",", -1)).map(HiveConnector::address).toList();
        // Hive counts a bare number in seconds.
        Duration timeout = settings.find("client.socket.timeout")
                .map(text -> TIMEOUT.parse(TIMEOUT.key(), text.matches("\\d+") ? text + " s" : text))
                .orElseGet(() -> TIMEOUT.get(Map.of()));
        timeoutMillis = (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE);
        user = settings.find("execute.setugi").map(Boolean::parseBoolean).orElse(true)
                ? Optional.of(settings.user())
                : Optional.empty();
    }

    private static InetSocketAddress address(String uri) {
        Matcher parts = ADDRESS.matcher(uri.strip());
        if (parts.matches()) {
            int port = parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2));
            if (port <= MAX_PORT) {
                return InetSocketAddress.createUnresolved(parts.group(1), port);
            }
        }
        throw TarnException.invalidArgument(
                "The 'uri' of a Hive catalog must be like thrift://host:9083, or several of those with commas between.");
    }

    Client connect() throws TException {
        int first = lastAnswered;
        for (int i = 0; ; i++) {
            int index = (first + i) % servers.size();
            try {
                Client client = connect(servers.get(index));
                lastAnswered = index;
                return client;
            } catch (TTransportException e) {
                if (i == servers.size() - 1) {
                    throw e;
                }
            }
        }
    }

    private Client connect(InetSocketAddress server) throws TException {
        Socket socket = new Socket();
        Client client = null;
        try {
            socket.connect(new InetSocketAddress(server.getHostString(), server.getPort()), CONNECT_MILLIS);
            socket.setSoTimeout(timeoutMillis);
            client = new Client(new TBinaryProtocol(new TSocket(socket)));
            introduce(client);
            return client;
        } catch (IOException e) {
            // A socket that fails to connect has closed itself.
            throw new TTransportException(TTransportException.NOT_OPEN, e.toString());
        } catch (TException e) {
            if (client != null) {
                disconnect(client);
            }
            throw e;
        }
    }

    private void introduce(Client client) throws TException {
        if (user.isPresent()) {
            client.set_ugi(user.get(), List.of());
        }
        for (String check : CHECKS) {
            try {
                client.setMetaConf(check, "false");
            } catch (MetaException | TApplicationException e) {
                LoggerFactory.getLogger(HiveConnector.class).debug("The metastore keeps {} as it is.", check, e);
            }
        }
    }

    static void disconnect(Client client) {
        client.getInputProtocol().getTransport().close();
    }

    @Override
    public String toString() {
        return uris;
    }
}
