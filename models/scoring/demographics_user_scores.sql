{%- set attributes = demographics.attributes() %}
{%- set smooths_users = demographics.setting('method') == 'paper' %}
{%- set head, clicks = demographics.select_model_part('head'), ref('demographics_clicks') %}
{%- set weights = '(' ~ demographics.scoring_weights() ~ ') as weights' %}

with scored as (
    {{ demographics.score(
        attributes, clicks, weights, head, user='user_key', page='page_key',
        signals=(demographics.signal_shares(ref('demographics_visitor_signals'), 'user_key'), demographics.signal_weights()) if demographics.uses_signals() else none
    ) }}
)

{%- if smooths_users %},

smoothed as (
    select
        {{ demographics.text_key('users.user_id') }} as user_key,
        {{ demographics.as_columns(attributes, "if(method = 'paper', calibrated, null)", 'p') }}
    from {{ ref('demographics_paper_smoothed_users') }}
    inner join {{ ref('demographics_corpus_users') }} as users using (user_index)
    inner join {{ ref('demographics_model') }} using (class_index)
    group by users.user_id
)
{%- endif %}

select
    user_key,
    scored.pages_viewed
    {%- for column in demographics.class_columns(attributes, 'p') %},
    {{ 'coalesce(smoothed.{0}, scored.{0}) as {0}'.format(column) if smooths_users else column }}
    {%- endfor %}
from scored
{%- if smooths_users %}
left join smoothed using (user_key)
{%- endif %}
