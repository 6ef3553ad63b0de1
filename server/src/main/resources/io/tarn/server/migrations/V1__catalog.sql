-- One script serves SQLite and PostgreSQL. ${name} is text that sorts by its bytes, so that paging can use an index.
-- Times are epoch milliseconds, and flags are 0 or 1. Never edit a released script: add the next.

CREATE TABLE catalogs (
  name ${name} PRIMARY KEY,
  warehouse TEXT NOT NULL,
  options TEXT NOT NULL,
  external_locations TEXT NOT NULL
);

CREATE TABLE databases (
  id ${name} PRIMARY KEY,
  catalog ${name} NOT NULL REFERENCES catalogs (name),
  name ${name} NOT NULL,
  options TEXT NOT NULL,
  created_by TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  updated_by TEXT NOT NULL,
  updated_at BIGINT NOT NULL,
  UNIQUE (catalog, name)
);

-- Tables, views and functions. A dropped one has no name, and a dropped or staged one has a time to be purged.
CREATE TABLE entries (
  id ${name} PRIMARY KEY,
  catalog ${name} NOT NULL REFERENCES catalogs (name),
  database_id ${name} REFERENCES databases (id) ON DELETE SET NULL,
  database_name ${name} NOT NULL,
  namespace TEXT NOT NULL,
  name ${name},
  pending_name ${name},
  category TEXT NOT NULL,
  table_type TEXT NOT NULL,
  location ${name},
  origin TEXT NOT NULL,
  definition TEXT NOT NULL,
  guarded INTEGER NOT NULL DEFAULT 0,
  unfinished TEXT,
  version BIGINT NOT NULL DEFAULT 0,
  created_by TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  updated_by TEXT NOT NULL,
  updated_at BIGINT NOT NULL,
  purge_at BIGINT,
  CHECK (purge_at IS NOT NULL OR database_id IS NOT NULL)
);
CREATE UNIQUE INDEX entries_by_name ON entries (catalog, database_name, name, namespace);
-- It has all that a listing of names needs, so a page reads no rows.
CREATE INDEX entries_listed ON entries (catalog, category, database_name, name, database_id, id, purge_at)
  WHERE purge_at IS NULL;
CREATE INDEX entries_by_database ON entries (database_id);
CREATE UNIQUE INDEX entries_by_location ON entries (location) WHERE location IS NOT NULL;
CREATE INDEX entries_to_purge ON entries (purge_at) WHERE purge_at IS NOT NULL;

-- The size of a table at its newest snapshots. Any row can be worked out again from the manifests.
CREATE TABLE totals (
  table_id ${name} NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
  branch ${name} NOT NULL,
  snapshot_key ${name} NOT NULL,
  file_count BIGINT NOT NULL,
  size_bytes BIGINT NOT NULL,
  last_file_time BIGINT NOT NULL,
  PRIMARY KEY (table_id, branch, snapshot_key)
);

-- The registered partitions of format tables, and the marks on those of Paimon tables.
CREATE TABLE partitions (
  table_id ${name} NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
  name ${name} NOT NULL,
  content TEXT NOT NULL,
  location ${name},
  PRIMARY KEY (table_id, name)
);
CREATE INDEX partitions_by_location ON partitions (table_id, location) WHERE location IS NOT NULL;

CREATE TABLE principals (
  name ${name} PRIMARY KEY,
  kind TEXT NOT NULL,
  administrator INTEGER NOT NULL,
  trusted_engine INTEGER NOT NULL
);

CREATE TABLE memberships (
  member ${name} NOT NULL REFERENCES principals (name) ON DELETE CASCADE,
  role ${name} NOT NULL REFERENCES principals (name) ON DELETE CASCADE,
  PRIMARY KEY (member, role)
);

-- A bearer token is kept as its hash. A signing key's secret is kept as it is, since signatures are checked with it.
CREATE TABLE credentials (
  id ${name} PRIMARY KEY,
  principal ${name} NOT NULL REFERENCES principals (name) ON DELETE CASCADE,
  token_hash ${name} UNIQUE,
  signing_secret TEXT,
  comment TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  revoked_at BIGINT
);

-- Grants follow ids, so they survive a rename and never pass to a new table of the same name.
CREATE TABLE grants (
  resource_id ${name} NOT NULL,
  resource_type TEXT NOT NULL,
  principal ${name} NOT NULL REFERENCES principals (name) ON DELETE CASCADE,
  access TEXT NOT NULL,
  catalog ${name} NOT NULL REFERENCES catalogs (name) ON DELETE CASCADE,
  column_rule TEXT,
  expires_at BIGINT NOT NULL,
  PRIMARY KEY (resource_id, resource_type, principal, access)
);
CREATE INDEX grants_by_principal ON grants (principal, resource_type);

-- A row filter has the empty string for its column.
CREATE TABLE policies (
  table_id ${name} NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
  principal ${name} NOT NULL REFERENCES principals (name) ON DELETE CASCADE,
  masked_column ${name} NOT NULL,
  expression TEXT NOT NULL,
  field_ids TEXT NOT NULL,
  PRIMARY KEY (table_id, principal, masked_column)
);

CREATE TABLE audit_log (
  id ${serial} PRIMARY KEY,
  time BIGINT NOT NULL,
  request_id TEXT NOT NULL,
  principal ${name} NOT NULL,
  address TEXT NOT NULL,
  action TEXT NOT NULL,
  target TEXT NOT NULL,
  status INTEGER NOT NULL
);
CREATE INDEX audit_by_time ON audit_log (time);
