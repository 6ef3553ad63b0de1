package io.tarn.server.http;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the route for a method and a path. A template's {@code {name}} takes one segment. Literal segments win. */
public final class Router<T> {
    private final Node<T> root = new Node<>();
    private final List<Route<T>> routes = new ArrayList<>();

    public record Route<T>(String method, String template, T target) {}

    private static final class Node<T> {
        final Map<String, Node<T>> children = new HashMap<>();
        final Map<String, Route<T>> byMethod = new HashMap<>();
    }

    public void add(String method, String template, T target) {
        Node<T> node = root;
        for (String segment : segments(template)) {
            node = node.children.computeIfAbsent(segment.startsWith("{") ? "{}" : segment, unused -> new Node<>());
        }
        Route<T> route = new Route<>(method, template, target);
        if (node.byMethod.put(method, route) != null) {
            throw new IllegalStateException("Two routes for " + method + " " + template);
        }
        routes.add(route);
    }

    public List<Route<T>> routes() {
        return List.copyOf(routes);
    }

    /** Finds the route and gives the exchange its parameters. */
    public Optional<Route<T>> match(Exchange exchange) {
        String[] segments = segments(exchange.rawPath());
        Optional<Route<T>> found = find(root, segments, 0, exchange.method());
        found.ifPresent(route -> {
            Map<String, String> parameters = new HashMap<>();
            String[] names = segments(route.template());
            for (int i = 0; i < names.length; i++) {
                if (names[i].startsWith("{")) {
                    String name = names[i].substring(1, names[i].length() - 1);
                    // Java's client does not encode a snapshot's version.
                    parameters.put(
                            name,
                            Exchange.decode(name.equals("version") ? segments[i].replace("+", "%2B") : segments[i]));
                }
            }
            exchange.bind(parameters);
        });
        return found;
    }

    private Optional<Route<T>> find(@Nullable Node<T> node, String[] segments, int index, String method) {
        if (node == null || index == segments.length) {
            return Optional.ofNullable(node == null ? null : node.byMethod.get(method));
        }
        return find(node.children.get(segments[index]), segments, index + 1, method)
                .or(() -> find(node.children.get("{}"), segments, index + 1, method));
    }

    private static String[] segments(String path) {
        return path.split("/", -1);
    }
}
