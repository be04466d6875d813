-- What a sheet holds tells which version it is. Its file's time and bytes do not.
alter table coded_rounds.judgements drop column if exists digest;
alter table coded_rounds.judgements drop column if exists saved_at;
alter table coded_rounds.judgements add column if not exists copies varchar[];
