-- On a single machine, one row: the id that ties the journal to this database, and the last commit that the rows have.
CREATE TABLE journal_position (
    id BIGINT PRIMARY KEY,
    commits BIGINT NOT NULL
);
