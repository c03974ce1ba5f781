{% macro check_dimensions() %}
    {% do demographics.check_extra_columns('dimension', demographics.dimensions(), 'The category is a dimension already.', ['pages']) %}
{% endmacro %}


{# Stops on a dimension that neither the log nor the pages have. #}
{% macro check_dimension_columns(log, pages) %}
    {% set found = demographics.logged_dimensions(log) + pages.columns | list %}
    {% for name in demographics.column_dimensions() if name not in found and demographics.is_building() %}
        {% do demographics.stop(
            'demographics_dimensions has ' ~ name ~ ', but neither the page views nor the pages have such a column. '
            ~ 'Name yours in demographics_columns, as in {page_views: {' ~ name ~ ': your_column}}.'
        ) %}
    {% endfor %}
{% endmacro %}
