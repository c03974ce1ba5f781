{# Fails for each input whose rows read differ from those kept plus those dropped. #}
{% test rows_add_up(model) %}

select input
from {{ model }}
group by input
having
    sum(if(outcome = 'read', row_count, 0)) <> sum(if(outcome in ('kept', 'dropped'), row_count, 0))
    or count_if(outcome = 'read') <> 1

{% endtest %}
