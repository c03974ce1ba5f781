select
    aliases.id as anonymous_id,
    aliases.user_id,
    '{{ invocation_id }}' as build_id
from {{ ref('demographics_aliases') }} as aliases
semi join {{ ref('demographics_people') }} as people on aliases.user_id = people.user_id
where aliases.kind = 'cookie' and aliases.id <> aliases.user_id
