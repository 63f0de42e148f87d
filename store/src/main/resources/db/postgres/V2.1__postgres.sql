-- Names are listed by range, in the order of their bytes, whatever the database's locale.
ALTER TABLE catalog_entry ALTER COLUMN name TYPE VARCHAR(80) COLLATE "C";
