-- On a single machine, one row: the id that ties the journal to this database, and the last commit that the rows have.
CREATE TABLE journal_position (
    id BIGINT PRIMARY KEY,
    commits BIGINT NOT NULL
);

-- A page of jobs is read along one of these, in the order of the numbers. See JobNumbers.
DROP INDEX job_by_state;
DROP INDEX job_by_name;
CREATE INDEX job_by_state ON job (state, job_number);
CREATE INDEX job_by_name ON job (name, job_number);
CREATE INDEX job_by_owner ON job (owner, job_number);
CREATE INDEX job_by_class ON job (job_class, job_number);

-- Null until the job has ended.
CREATE INDEX job_by_end ON job (ended_at);
