{# Found in the lower-cased user agent of most crawlers, monitors and scripts. `listed_crawlers` has the others. #}
{% macro crawler_pattern() %}
    {{ return(
        '(^|[^u]|[^c]u)bot([^a-z]|$)|crawl|spider|slurp|scrap(er|y)|headless|phantomjs|lighthouse|pingdom|uptime|statuscake'
        ~ '|facebookexternalhit|meta-external|bingpreview|mediapartners|google-?(other|inspection|read-aloud)|feedfetcher'
        ~ '|archiver|chatgpt-user|synthetics|[+]https?://|^(curl|wget|python|java|go-http|libwww|apache-http|node-fetch|axios|postman)'
    ) }}
{% endmacro %}


{# A query for the user agents in the log that are not people's. The patterns run once for each distinct one. #}
{% macro crawler_agents(log) %}
    select user_agent from (
        -- A phone's model or build may be named like a robot.
        select user_agent, {{ demographics.replace_all('left(user_agent, 1000)', 'Android [0-9.]+;[^()+]*[)]', '') }} as software
        from (
            -- Without the count, Spark would move the patterns ahead of the grouping and run them on every row.
            select if(count(*) > 0, logged, null) as user_agent
            from (select {{ demographics.text_column(log, 'user_agent') }} as logged {{ 'from ' ~ log.relation ~ ' as given' if 'user_agent' in log.columns }}) as agents
            group by logged
        ) as agents
    ) as agents
    where {{ demographics.matches('lower(software)', demographics.crawler_pattern()) }}
        {#- One long pattern is too large for the engine's fast matcher. #}
        {%- for patterns in demographics.listed_crawlers() | batch(100) if 'user_agent' in log.columns %}
        or {{ demographics.matches('software', patterns | join('|')) }}
        {%- endfor %}
{% endmacro %}
