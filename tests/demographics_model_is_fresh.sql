{{ config(severity='warn') }}

-- Warns when it is time to retrain with a plain `dbt build`.
select * from {{ ref('demographics__drift') }}
where needs_retraining
