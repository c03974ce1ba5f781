{#
    The sums that a score is made of. A page has a weight per class in each pooling, which counts `strength` times,
    an expression of the click's `views` and the page's `idf`. The sum is divided by `norm`, in which {pages} is the
    user's number of pages and {squares} the sum of their squared strengths.
    The paper's Eq. 4 uses only the first. joint/pooling.py has the same formulas in NumPy.
#}
{% macro get_poolings() %}
    {% set poolings = [
        {'name': 'plain', 'strength': '1', 'norm': '1'},
        {'name': 'mean', 'strength': '1', 'norm': '{pages}'},
        {'name': 'unit', 'strength': '(1 + ln(views)) * idf', 'norm': 'nullif(sqrt({squares}), 0)'},
        {'name': 'repeats', 'strength': 'ln(views)', 'norm': 'sqrt({pages})'},
    ] %}
    {{ return(poolings if demographics.builds('joint') else poolings[:1]) }}
{% endmacro %}


{# Histories longer than this share the last row of a model's head. #}
{% macro longest_history() %}
    {{ return(1000) }}
{% endmacro %}
