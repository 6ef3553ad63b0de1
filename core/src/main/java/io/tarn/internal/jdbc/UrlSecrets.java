package io.tarn.internal.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps a JDBC address and its passwords out of a driver's messages. */
public final class UrlSecrets {
    private static final Pattern PASSWORD = Pattern.compile("(?i)(?:password=|//[^/:@]*:(?=[^/]*@))([^&;@]+)");

    private final List<String> secrets = new ArrayList<>();

    public UrlSecrets(String url) {
        secrets.add(url);
        PASSWORD.matcher(url).results().forEach(match -> secrets.add(match.group(1)));
    }

    void add(String password) {
        secrets.add(password);
    }

    /** The message on one line, without them. */
    public String hideIn(String message) {
        String hidden = message;
        for (String secret : secrets) {
            hidden = hidden.replace(secret, "***");
        }
        return hidden.replaceAll("\\s+", " ");
    }
}
