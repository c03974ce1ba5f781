-- All that a scorer needs, as one table. `stored_weights` is the view of the weights that visitors are scored with.
with parts as (
    select * from demographics_scorer_queries
    union all by name
    select 'page' as kind, catalog.page_id as feature, weights.* exclude (page_key)
    from stored_weights as weights
    inner join demographics_catalog as catalog using (page_key)
    union all by name
    -- A page that has left the catalog keeps its trained weights if it is read again.
    select * exclude (model_id) from demographics_model_weights
    semi join demographics_model using (model_id)
    where kind != 'page' or feature not in (select page_id from demographics_catalog)
    union all by name
    select 'head' as kind, cast(pages_viewed as string) as feature, * exclude (model_id) from demographics_model_head
    semi join demographics_model using (model_id)
    union all by name
    select 'class' as kind, '' as feature, class_index, attribute, class, model_id, factors.odds_factor, site_share
    from demographics_model
    inner join demographics_odds_factors as factors using (class_index)
    inner join (select distinct class_index, site_share from demographics_page_audiences) using (class_index)
)

select * from parts
order by kind, feature, class_index
