{#
    Stops if an input file has changed since demographics_input_files opened it in an earlier run.
    A corrected file is accepted if it is read in place and its header is unchanged, so `dbt retry` works after most
    corrections. With opt-outs no change is accepted, because the blocked cookies were found in the old file.
#}
{% macro check_files_are_unchanged() %}
    {% set files = demographics.stored('input_files') %}
    {% set patterns = [] %}
    {% for row in (run_query('select pattern from ' ~ files ~ ' where pattern is not null').rows if files else []) %}
        {% do patterns.append(demographics.literal(row[0])) %}
    {% endfor %}
    {% set changed %}
        select path, pattern, if(found.size is null, null, start)
        from {{ files }} as opened
        left join read_blob([{{ patterns | join(', ') }}]) as found on path = found.filename
        where path is not null and (opened.size, modified) is distinct from (found.size, epoch_us(found.last_modified))
    {% endset %}
    {% for path, pattern, start in (run_query(changed).rows if patterns else []) %}
        {% set starts_alike = 'select starts_with(hex(content), ' ~ demographics.literal(start) ~ ') from read_blob(' ~ demographics.literal(pattern) ~ ')' %}
        {% if demographics.written_location('opt_outs') or start is none or not run_query(starts_alike).rows[0][0] %}
            {% do demographics.stop(
                path ~ ' has changed or gone since it was opened. '
                ~ 'Run a plain `dbt build`, or `dbt build --selector daily` to keep the stored model.'
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
