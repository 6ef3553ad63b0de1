package io.tarn.internal.rest.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.internal.json.JsonFile;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.testing.fuzz.TextFuzzTarget;
import java.util.List;

/** The definitions and changes that a client sends, as far as the schema that they make. */
final class RequestFuzzTest extends TextFuzzTarget {
    @Override
    protected List<String> examples() {
        return json(
                "{'schema':{'fields':[{'id':0,'name':'k','type':'INT NOT NULL'},{'id':1,'name':'v','type':{'type':'MAP','key':'STRING','value':'DECIMAL(10, 2)'}},{'id':2,'name':'d','type':'DATE','defaultValue':'2024-01-01'}],'primaryKeys':['k','d'],'partitionKeys':['d'],'options':{'bucket':'2'}}}",
                "{'changes':[{'action':'addColumn','fieldNames':['a','b'],'dataType':'TIMESTAMP(3)','move':{'type':'AFTER','referenceFieldName':'c'}}]}",
                "{'changes':[{'action':'updateColumnType','fieldNames':['a'],'newDataType':{'type':'ARRAY','element':'BIGINT'},'keepNullability':true},{'action':'renameColumn','fieldNames':['a'],'newName':'b'}]}",
                "{'changes':[{'action':'updateColumnPosition','move':{'type':'LAST','fieldName':'a'}},{'action':'setOption','key':'k','value':'v'}]}",
                "{'changes':[{'action':'addDialect','dialect':'spark','query':'SELECT 1'}]}");
    }

    @Override
    protected void parse(String text) {
        // Like the server, this takes an IllegalArgumentException for a refusal.
        JsonFile.read("a request", text.getBytes(UTF_8), 1, json -> {
            if (json.findValue("schema") != null) {
                return SchemaFactory.create(DefinitionJson.definition(json.object("schema")), 0);
            }
            return text.contains("Dialect")
                    ? ChangeJson.viewChanges(json.list("changes"))
                    : ChangeJson.schemaChanges(json.list("changes"));
        });
    }
}
