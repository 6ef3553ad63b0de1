package io.tarn.internal.hive;

import io.tarn.testing.fuzz.TextFuzzTarget;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

final class HiveTypeFuzzTest extends TextFuzzTarget {
    @Override
    protected List<String> examples() {
        return List.of(
                "decimal(10,2)", "array<varchar(5)>", "map<string,struct<a:int,`b`:array<char(3)>>>", "timestamp");
    }

    @Override
    protected void parse(String text) {
        HiveTypeParser.columns(List.of(new FieldSchema("c", text, null)), 3);
    }
}
