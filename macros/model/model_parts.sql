{#
    A trained model is stored in several tables, its parts, whose rows carry a `model_id`. Training adds the new model's
    rows beside those of the committed model. The new row of demographics_model_log then commits it, in the transaction
    that deletes the old rows. Until then, every run scores with the previous model.
#}

{# The body of a part: the rows of the enclosed query under the new `model_id`, plus the committed model's rows. #}
{% macro store_model_part() %}
    {%- set run = ref('demographics_training_run') %}
    {%- set stored, log = demographics.stored(model.name | replace('demographics_', '', 1)), demographics.stored('model_log') -%}
    select run.model_id, part.*
    from ({{ caller() }}) as part
    cross join {{ run }} as run
    {%- if stored and log %}
    union all by name
    select * from {{ stored }}
    where model_id = ({{ demographics.select_committed_id(log) }}) and model_id <> (select model_id from {{ run }})
    {%- endif %}
{% endmacro %}


{% macro select_committed_id(log) -%}
    select max_by(model_id, trained_at) from {{ log }} as model_log
{%- endmacro %}


{# A post-hook of demographics_model_log. #}
{% macro delete_replaced_models() %}
    {%- for part in (demographics.get_parent_models(model) if demographics.is_building() else []) if part.config.meta.is_model_part %}
    delete from {{ part.relation_name }} where model_id <> ({{ demographics.select_committed_id(this) }});
    {%- endfor %}
{% endmacro %}


{# A subquery for the rows of `demographics_model_<name>` that belong to the model in demographics_model. #}
{% macro select_model_part(name) -%}
    (
        select * from {{ demographics.get_ancestor('model_' ~ name) }}
        where model_id = {{ demographics.select_model_id() }}
    )
{%- endmacro %}


{% macro select_model_id() -%}
    (select max(model.model_id) from {{ demographics.get_ancestor('model') }} as model)
{%- endmacro %}


{# A subquery for the committed model's classes. #}
{% macro select_classes() -%}
    (select attribute, class, class_index, min_age, max_age from {{ demographics.get_ancestor('model') }})
{%- endmacro %}
