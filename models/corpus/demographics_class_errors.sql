{{ config(post_hook='{{ demographics.raise_problems(this) }}') }}
{%- set classes = ref('demographics_classes') %}
{%- if demographics.is_building() %}
    {#- Checked before training, so that a mistake in either var costs no time. #}
    {%- do demographics.segments(demographics.attributes()) %}
    {%- do demographics.known_shares(demographics.attributes()) %}
{%- endif %}
{%- set most = demographics.input_limit('classes') %}

with labels as (
    select * from {{ demographics.get_ancestor('declared') }}
    where kind = 'label'
),

class_sizes as (
    select
        classes.attribute,
        classes.class_index,
        count(labels.user_id) as label_count,
        classes.class || ': ' || count(labels.user_id) as tally
    from {{ classes }} as classes
    left join labels on classes.attribute = labels.attribute and classes.class = labels.class
    group by classes.attribute, classes.class, classes.class_index
),

attributes as (
    {%- for attribute in demographics.custom_attributes() %}
        select {{ demographics.literal(attribute) }} as attribute
        union
    {%- endfor %}
    select distinct attribute from class_sizes
),

summary as (
    select
        attributes.attribute,
        count(class_sizes.tally) as class_count,
        count_if(coalesce(class_sizes.label_count, 0) > 0) as labelled_classes,
        {{ demographics.listing('class_sizes.tally') }} as tallies,
        {{ demographics.listing('if(class_sizes.label_count < 10, class_sizes.tally, null)') }} as small_classes
    from attributes
    left join class_sizes on attributes.attribute = class_sizes.attribute
    group by attributes.attribute
)

select
    if(class_count > {{ most }} or labelled_classes < 2, 'error', 'warning') as severity,
    'demographics_profiles: ' || attribute || case
        when class_count > {{ most }}
            then ' has ' || class_count || ' classes, and the limit is {{ most }}. Group its values into fewer.'
        when labelled_classes < 2
            then
                ' needs labelled viewers in at least two classes, but has ' || if(tallies = '', 'none', tallies)
                || '. Give more profiles, or leave it out of demographics_attributes. Then run dbt build.'
        else ' has too few labels to learn some classes (' || small_classes || '). They keep a smoothed prior.'
    end as message
from summary
where class_count > {{ most }} or labelled_classes < 2 or small_classes <> ''
union all
select
    'error' as severity,
    'demographics_profiles gives no viewer a usable gender or age. Check those columns, '
    || 'or name others in demographics_attributes.' as message
from summary
having count(*) = 0
union all
select
    'error' as severity,
    'demographics_class_order does not list these classes of ' || attribute || ': '
    || {{ demographics.listing('class') }} || '. Add them in their places.' as message
from {{ classes }}
where
    {{ demographics.is_one_of('attribute', [''] + demographics.setting('class_order') | list) }}
    and {{ demographics.class_place() }} is null
group by attribute
