-- Stores a model.
-- Reads: new_labels, new_weights, new_arrays
insert into coded.models values (
    $name, $kind, $golds, $relations, $labels, $positives, $calibrated, $from_corpus, $vector_source, $space,
    $settings, $program_version
);

insert into coded.model_labels by name
select distinct
    *,
    $name as model
from new_labels
order by all;

insert into coded.model_weights by name
select
    *,
    $name as model
from new_weights;

insert into coded.model_arrays by name
select
    *,
    $name as model
from new_arrays;
