{# Text with the full-width digits of East Asian keyboards as ordinary ones, and `with_letters` the rest of an id too. #}
{% macro narrowed(text, with_letters=false) %}
    {% set wide, narrow = '０１２３４５６７８９', '0123456789' %}
    {% if with_letters %}
        {% set wide = wide ~ 'ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ＠．－＿＋' %}
        {% set narrow = narrow ~ 'abcdefghijklmnopqrstuvwxyz@.-_+' %}
    {% endif %}
    {{ return('translate(' ~ text ~ ", '" ~ wide ~ "', '" ~ narrow ~ "')") }}
{% endmacro %}
