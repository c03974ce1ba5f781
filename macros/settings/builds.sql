{# Whether this build trains the given method, `paper` or `joint`. #}
{% macro builds(method) %}
    {{ return(demographics.setting('method') in ('auto', method)) }}
{% endmacro %}


{# The names under which this build measures its methods and their stages. #}
{% macro methods() %}
    {% set experiments = demographics.setting('experiments') %}
    {{ return(
        ['prior']
        + (['baseline_cf', 'baseline_lsi', 'baseline_user_svm', 'baseline_logistic'] if 'baselines' in experiments else [])
        + (['paper_content_only', 'paper_category_only'] if 'features' in experiments else [])
        + (['paper_unsmoothed', 'paper_page_smoothed', 'paper'] if demographics.builds('paper') else [])
        + (['joint'] if demographics.builds('joint') else [])
    ) }}
{% endmacro %}
