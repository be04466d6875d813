-- Makes room for counts over parts of a corpus, which count/pairs.sql sums.
-- A document that may go on in another part is named as `open_document` instead of counted.
-- Leaves: partial_counts
create or replace temp table partial_counts (
    relation bigint,
    base integer,
    collocate integer,
    frequency bigint,
    documents bigint,
    open_document integer
)
