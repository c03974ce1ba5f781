{{ config(post_hook='{{ demographics.log_tracking_parameters() }}') }}
{%- set batch, history = ref('demographics_batch'), demographics.stored('history') %}
{%- set earlier = demographics.stored('tracking_parameters') %}
{%- set candidate_query %}
    select name from ({{ demographics.select_parameter_values(
        '(select doubtful_id as page_id, account_id, anonymous_id from ' ~ batch ~ ')'
    ) }}) as parameters
    {{ 'anti join ' ~ earlier ~ ' using (name)' if earlier }}
    group by name
    having count_if(is_repeated) <= count(*) / 20
{%- endset %}
{#- The history is scanned only for the parameters that look like tracking parameters in the batch. #}
{%- set is_learning = demographics.is_building() and demographics.setting('url_parameters') is none %}
{%- set candidates = demographics.ask(candidate_query) | map(attribute=0) | list if is_learning else [] %}

with events as (
    {%- for relation in [batch, history] if relation %}
    {{ 'union all' if not loop.first }}
    select
        page_id,
        account_id,
        anonymous_id
    from {{ relation }}
    where {{ 'true' if candidates else 'false' }}
    {%- endfor %}
),

candidate_events as (
    select * from events
    where
        contains(page_id, '?')
        and {{ demographics.matches('page_id', '[?&](' ~ demographics.any_of(candidates or ['none']) ~ ')=') }}
),

parameters as (
    {{ demographics.select_parameter_values('candidate_events') }}
),

plain_pages as (
    select distinct
        page_id as path,
        true as is_page
    from events
    where not contains(page_id, '?')
)

select
    name,
    '{{ invocation_id }}' as build_id
from parameters
left join plain_pages using (path)
where {{ demographics.is_one_of('name', candidates or ['']) }}
group by name
having
    count_if(is_repeated) <= count(*) / 20 and count(distinct visitor) >= 20
    and count_if(is_page) >= count(*) / 2 and (count(distinct path) >= 5 or min(length(value)) >= 12)
{%- if earlier %}
union all
select * from {{ earlier }}
{%- endif %}
