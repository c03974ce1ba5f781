-- True if no ancestor of these two models, up to the model log, has been rebuilt since its children were.
with recursive ancestors (name) as (
    select unnest(['demographics_page_audiences', 'demographics_scorer_queries'])
    union
    select source from demographics_provenance
    semi join ancestors using (name)
    where source <> 'demographics_model_log'
)

select bool_and(own.build_id is not distinct from latest.build_id)
from demographics_provenance as own
left join demographics_provenance as latest on own.source = latest.name and own.source = latest.source
where own.name in (select name from ancestors)
