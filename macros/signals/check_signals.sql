{% macro check_signals() %}
    {% do demographics.check_extra_columns(
        'signal', demographics.setting('signals'), '`browser` and `system` read user_agent, and `hour` and `weekday` read viewed_at.'
    ) %}
    {% for var in ['signals', 'text_model'] if demographics.setting(var) and not demographics.builds('joint') %}
        {% do demographics.stop("The paper's method cannot use demographics_" ~ var ~ '. Set demographics_method to auto or joint.') %}
    {% endfor %}
{% endmacro %}
