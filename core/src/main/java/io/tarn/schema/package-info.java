/** What a table is made of: its name, the definition that creates it, and the schema that it stores. */
package io.tarn.schema;
