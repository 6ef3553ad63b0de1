package io.tarn.internal.textform;

import io.tarn.error.TarnException;

/** JSON is malformed, or a value in it does not fit its type. Whoever knows the file turns it into an error. */
public final class JsonFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int position;
    private final String path;
    private final String problem;

    public JsonFault(int position, String problem) {
        this(position, "", problem);
    }

    private JsonFault(int position, String path, String problem) {
        super(problem, null, false, false);
        this.position = position;
        this.path = path;
        this.problem = problem;
    }

    JsonFault within(String field) {
        return new JsonFault(position, path.isEmpty() ? field : field + "." + path, problem);
    }

    /** Where in the buffer it was found. */
    public int position() {
        return position;
    }

    /** The error, given the name of the line. */
    public TarnException at(String place) {
        return TarnException.invalidData(place + (path.isEmpty() ? "" : ", column " + path) + ": " + problem);
    }
}
