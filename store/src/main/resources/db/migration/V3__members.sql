-- What the members share. The first to join writes the one row.
CREATE TABLE plex (
    id VARCHAR(16) PRIMARY KEY,
    state BYTEA NOT NULL
);

-- Every member that has joined.
CREATE TABLE plex_member (
    name VARCHAR(8) PRIMARY KEY,
    drained BOOLEAN NOT NULL,
    profile BYTEA NOT NULL,
    -- How its last incarnation ended.
    departure BYTEA
);

-- One stay of a member in the cluster. Deleting the row ends it: each of its writes checks that the row is there.
CREATE TABLE incarnation (
    id VARCHAR(16) PRIMARY KEY,
    member VARCHAR(8) NOT NULL UNIQUE,
    beat BIGINT DEFAULT 0 NOT NULL,
    -- Rises only when ZooKeeper has answered the member.
    lock_beat BIGINT DEFAULT 0 NOT NULL,
    -- The last round of released files for which its pins are in file_pin.
    seen_round BIGINT DEFAULT 0 NOT NULL,
    -- How far it is with a drain, or with a change of the resource name lists.
    report BYTEA
);

-- A joining member has written a file of this name, and a live one says whether it sees the file.
CREATE TABLE folder_proof (
    nonce VARCHAR(16) PRIMARY KEY,
    witness VARCHAR(16),
    seen BOOLEAN
);

INSERT INTO counter VALUES ('release', 0);
ALTER TABLE stored_file ADD COLUMN release_round BIGINT;

-- Released files that an incarnation may still read.
CREATE TABLE file_pin (
    incarnation VARCHAR(16) NOT NULL,
    file_id VARCHAR(64) NOT NULL,
    PRIMARY KEY (incarnation, file_id)
);

-- When priorities were last aged, in epoch milliseconds; 0 for never.
INSERT INTO counter VALUES ('aged', 0);

-- The incarnation that has a dispatched job.
ALTER TABLE job ADD COLUMN holder VARCHAR(16);

-- The members that may not run the job, each between commas, and its scheduling environment.
ALTER TABLE job_queue ADD COLUMN excluded VARCHAR;
ALTER TABLE job_queue ADD COLUMN environment VARCHAR(16);

-- Until when one member is trying to get the job, so that the others need not.
ALTER TABLE job_queue ADD COLUMN picked_until BIGINT;
CREATE INDEX job_queue_by_pick ON job_queue (picked_until);

-- What a running step has written so far, for the other members.
CREATE TABLE live_output (
    job_number BIGINT PRIMARY KEY,
    attempt INT NOT NULL,
    parts BYTEA NOT NULL
);
