{# A post-hook of the aliases: names the accounts that only their cookies or views mark as placeholders. #}
{% macro announce_placeholders() %}
    {% set rows = this ~ " where kind = 'account' and user_id is null and not " ~ demographics.is_placeholder('id') %}
    {% set accounts = demographics.first_few('id', rows) if demographics.is_building() %}
    {% if accounts %}
        {% do log(
            'demographics: some accounts have too many cookies or views to be one person, such as ' ~ accounts
            ~ '. Their views go to their cookies, and their profiles are not used. If they are people, raise demographics_max_cookies.',
            info=true
        ) %}
    {% endif %}
{% endmacro %}
