delete from coded.published;

insert into coded.published
select
    unnest($names) as name,
    unnest($fingerprints) as fingerprint;
