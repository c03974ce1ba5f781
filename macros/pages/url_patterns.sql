{# The regular expressions that decide what a URL keeps. docs/inputs.md describes them. #}
{% macro url_patterns() %}
    {% set campaign = 'utm_[a-z_]*|[a-z]*clk?id|[gw]braid|gad_[a-z]*|_g[al]|mc_[a-z]+' %}
    {% set tracking = campaign ~ '|_[^=]*|(pk|mtm|matomo|piwik|hsa|at|ns|wt|oly|vero|li|rdt)[_.][^=]*|mkt_tok|igsh(id)?|srsltid'
        ~ '|s_kwcid|gclsrc|ef_id|[^=]*click_?id|sccid|epik|usqp|amp_[^=]*|aoh'
        ~ '|ref|ref_[a-z]*|referr?er|source|src|from|via|share|campaign[^=]*|cmp|cmpid|[ino]cid|xtor|aff[^=]*|amp|cb|ts|timestamp' %}
    {% set secret = '[^=&?; ]*(mail|token|passw|pwd|secret|sess(ion|id)|signature|credential|jwt|api_?key|oauth|[cx]srf|nonce)[^=&?; ]*'
        ~ '|auth|otp' %}
    {% set personal = '[^=]*(user|customer|visitor|subscriber|recipient|member|account|client|phone|address|birth|redirect|return)[^=]*'
        ~ '|(first|last|full|sur|f|l)?[-_]?name|code|state|key|[a-z]*_key|sig|hash|pin|pass|sid|u?uid|login|tel|mobile|dob|zip|postcode'
        ~ '|gender|age|ticket|invite|order_?id|next|continue|q|s|query|search[^=]*|keywords?' %}
    {% set uuid = '[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-' %}
    {{ return({
        'scheme': '(?i)^(?:(?:[a-z][a-z0-9+.-]*:)?//(?:[^/]*@)?(?:www[.])?|www[.])',
        'unusual': '(?i)^(www|m[.]|mobile[.])|[./]goog|(^|[./])amp|//|/(index|default)[.]'
            ~ '|/(reset|password|verify|confirm|unsubscribe|magic|activate|invite|token|auth|login)',
        'only_campaign': '^(?:(?:' ~ campaign ~ ')=[^&]*&?)*$',
        'dropped_parameter': '(?i)^(' ~ [tracking, secret, personal] | join('|') ~ ')(=|$)|=.*(=|%3d|://|%3a%2f)'
            ~ '|^(output(_?type)?|format|view|mode|template|layout|render|platform|service)=amp$',
        'id_parameter': '(?i)^([a-z_-]*id|sku|item|product|article|story|post|page|p|v)=',
        'page_parameter': '(?i)^((sku|item|product|article|story|post|page|node|video|doc|job|thread|topic|listing)[-_]?(id|no)?|id|[ptv])=',
        'opaque': '(?i)[a-z0-9]{16}|' ~ uuid,
        'secret_value': '(?i)([?&;#](' ~ secret ~ ')=)[^&# ]*',
        'email': '[^\\s/?&=<>(),;:]+(@|%40|%2540)[^\\s/?&=<>(),;:@]+[.][A-Za-z]{2,}',
        'web_token': 'eyJ[A-Za-z0-9_-]{10,}[A-Za-z0-9_.-]*',
        'private_path': '(?i)/(?:(reset[-_/]?password|password[-_/]?reset|(?:verify|confirm)[-_/]?email|unsubscribe|magic[-_]?link)(?:/.*)?'
            ~ '|(reset|verify|confirm|activate|invite)/(?:.*/)?(?:[a-z0-9_]{16}|[a-z]+[0-9]|[0-9]+[a-z]|[0-9]{6}|' ~ uuid ~ ').*'
            ~ '|(token|auth|login)/(?:.*/)?(?:[a-z0-9]{24}|[0-9]{6}|[a-z_]*[0-9]+[a-z]+[0-9]|[a-z]*[0-9][a-z0-9]{10}|' ~ uuid ~ ').*)$',
    }) }}
{% endmacro %}


{#
    Other addresses of the same page, as (pattern, replacement) in the order of their use on a host and path.
    Translation proxies write the dots of a host as hyphens, which `identify_pages` undoes first.
    A last `/amp` is a page of its own after the name of a list, as in /tag/amp and /guitars/amp.
#}
{% macro url_mirrors() %}
    {{ return([
        ('(?i)^(?:[^/]*[.]cdn[.]ampproject[.]org/[a-z]|google[.][a-z.]+/amp)/(?:s/)?', ''),
        ('(?i)^(?:(?:www[0-9]?|m|mobile|amp)[.])+([^/.]+[.][^/.])', '$1'),
        ('//+', '/'),
        ('(?i)/(?:index|default)[.](?:s?html?|php|aspx?|jsp)$', '/'),
        ('(?i)^([^/]*)/amp(/.)', '$1$2'),
        ('(?i)[.]amp([.]html?)?$', '$1'),
        ('(?i)(/(?:[a-z]{2,}s|tag|topic|category|product|collection|shop|wiki)/amp)/?$|/amp(?:/|[.]html)?$', '$1'),
    ]) }}
{% endmacro %}


{# A regular expression that matches any of these texts literally. #}
{% macro any_of(texts) %}
    {% set escaped = [] %}
    {% for text in texts %}
        {% do escaped.append(modules.re.sub('([\\\\.^$|?*+()\\[\\]{}])', '\\\\\\1', text)) %}
    {% endfor %}
    {{ return(escaped | join('|')) }}
{% endmacro %}
