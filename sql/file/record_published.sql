-- Notes the fingerprints of $names, in place of earlier ones.
delete from coded.published
where list_contains($names, name);

insert into coded.published
select
    unnest($names) as name,
    unnest($fingerprints) as fingerprint;
