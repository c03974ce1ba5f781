name: demographics
version: 0.2.0
config-version: 2
require-dbt-version: [">=1.12.0", "<2.0.0"]
profile: demographics

model-paths: [models, python_models]
# The landing page of `dbt docs` is ours only with our profile, so a host project keeps its own.
docs-paths: [models/descriptions, "{{ 'models/landing' if target.profile_name == 'demographics' else 'none' }}"]
seed-paths: [seeds]
macro-paths: [macros]
test-paths: [tests]
clean-targets: [target, dbt_packages]

flags:
  send_anonymous_usage_stats: false

models:
  demographics:
    +materialized: "{{ 'demographics_table' if target.type == 'duckdb' else 'table' }}"
    +schema: demographics
    # A daily run is everything without this tag.
    corpus: &training
      +tags: [demographics_training]
    paper: *training
    joint: *training
    experiments: *training
    evaluation: *training
    model: *training
    marts:
      +schema: null
      +access: public
      demographics__search: *training

seeds:
  demographics:
    +schema: demographics
