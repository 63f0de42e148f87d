-- The values that begin with a pattern's letters must be neighbours in an index, whatever the database's locale.
ALTER TABLE job
    ALTER COLUMN name TYPE VARCHAR(8) COLLATE "C",
    ALTER COLUMN owner TYPE VARCHAR(8) COLLATE "C",
    ALTER COLUMN job_class TYPE VARCHAR(8) COLLATE "C";

-- PostgreSQL adds to every index whenever a job changes its state, and nothing looks for the nulls here.
DROP INDEX job_by_end;
CREATE INDEX job_by_end ON job (ended_at) WHERE ended_at IS NOT NULL;
