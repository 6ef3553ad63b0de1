package io.tarn.internal.parquet.read;

/**
 * What a schema element means: its logical type, or the equal of its legacy converted type.
 *
 * @param precision the bits of an integer, the digits of a decimal, or the fraction digits of a time or timestamp
 */
record Annotation(Kind kind, int precision, int scale) {
    static final Annotation NONE = of(Kind.NONE, 0);

    enum Kind {
        NONE,
        TEXT,
        MAP,
        LIST,
        DECIMAL,
        DATE,
        TIME,
        TIMESTAMP,
        INSTANT,
        SIGNED,
        UNSIGNED,
        ALWAYS_NULL,
        BSON,
        UUID,
        FLOAT16,
        INTERVAL,
        VARIANT,
        GEOMETRY,
        GEOGRAPHY,
        UNRECOGNISED
    }

    private static Annotation of(Kind kind, int precision) {
        return new Annotation(kind, precision, 0);
    }

    static Annotation ofConvertedType(int number, int precision, int scale) {
        return switch (number) {
            case 0, 4, 19 -> of(Kind.TEXT, 0); // UTF8, ENUM, JSON
            case 1, 2 -> of(Kind.MAP, 0); // MAP, MAP_KEY_VALUE
            case 3 -> of(Kind.LIST, 0);
            case 5 -> new Annotation(Kind.DECIMAL, precision, scale);
            case 6 -> of(Kind.DATE, 0);
            case 7, 8 -> of(Kind.TIME, 3 * (number - 6));
            case 9, 10 -> of(Kind.INSTANT, 3 * (number - 8));
            case 11, 12, 13, 14 -> of(Kind.UNSIGNED, 8 << (number - 11));
            case 15, 16, 17, 18 -> of(Kind.SIGNED, 8 << (number - 15));
            case 20 -> of(Kind.BSON, 0);
            case 21 -> of(Kind.INTERVAL, 0);
            case 24 -> of(Kind.ALWAYS_NULL, 0); // Written by early versions of Arrow.
            default -> of(Kind.UNRECOGNISED, 0);
        };
    }

    /** Parses the union {@code LogicalType}. */
    static Annotation parse(ThriftReader in) {
        Annotation annotation = NONE;
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            annotation = switch (id) {
                case 5 -> parseDecimal(in);
                case 7, 8 -> parseTime(in, id == 8);
                case 10 -> parseInteger(in);
                default -> {
                    in.skip();
                    yield of(kindWithoutParameters(id), 0);
                }
            };
        }
        return annotation;
    }

    private static Kind kindWithoutParameters(int id) {
        return switch (id) {
            case 1, 4, 12 -> Kind.TEXT; // STRING, ENUM, JSON
            case 2 -> Kind.MAP;
            case 3 -> Kind.LIST;
            case 6 -> Kind.DATE;
            case 11 -> Kind.ALWAYS_NULL;
            case 13 -> Kind.BSON;
            case 14 -> Kind.UUID;
            case 15 -> Kind.FLOAT16;
            case 16 -> Kind.VARIANT;
            case 17 -> Kind.GEOMETRY;
            case 18 -> Kind.GEOGRAPHY;
            default -> Kind.UNRECOGNISED;
        };
    }

    private static Annotation parseDecimal(ThriftReader in) {
        int scale = 0;
        int precision = 0;
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            switch (id) {
                case 1 -> scale = in.int32();
                case 2 -> precision = in.int32();
                default -> in.skip();
            }
        }
        return new Annotation(Kind.DECIMAL, precision, scale);
    }

    private static Annotation parseTime(ThriftReader in, boolean hasDate) {
        boolean isUtc = false;
        int unit = 0;
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            switch (id) {
                case 1 -> isUtc = in.flag();
                case 2 -> unit = in.skipUnion();
                default -> in.skip();
            }
        }
        if (unit < 1 || unit > 3) {
            return of(Kind.UNRECOGNISED, 0);
        }
        return of(!hasDate ? Kind.TIME : isUtc ? Kind.INSTANT : Kind.TIMESTAMP, 3 * unit);
    }

    private static Annotation parseInteger(ThriftReader in) {
        int bits = 0;
        boolean isSigned = true;
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            switch (id) {
                case 1 -> bits = in.int32();
                case 2 -> isSigned = in.flag();
                default -> in.skip();
            }
        }
        return of(isSigned ? Kind.SIGNED : Kind.UNSIGNED, bits);
    }
}
