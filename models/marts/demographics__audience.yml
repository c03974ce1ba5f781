models:
  - name: demographics__audience
    description: >
      The site's audience. One row per period, measure, value of a dimension, attribute and class, from summed
      probabilities that are corrected for who registers. A visitor counts once in each period, so never add periods up.
    config:
      contract: {enforced: true}
    data_tests:
      - demographics.sums_to_one:
          name: demographics__audience_sums_to_one
          arguments: {column_name: share, by: [period, day, measure, dimension_value, attribute]}
      - demographics.unique_not_null:
          name: demographics__audience_grain
          arguments:
            key: [period, day, measure, dimension_value, attribute, class]
            may_be_null: [day, dimension_value]
    columns:
      - name: period
        data_type: string
        description: "`all` for the whole log, `month`, `week`, `last_30_days` or `day`."
      - name: day
        data_type: date
        description: "{{ doc('demographics_first_day') }}"
      - name: measure
        data_type: string
        description: >
          `visitors` or `views` of the site. `visitors by gender and age` and `views by gender and age` have classes such
          as `female, 25-34`. `visitors by category` has rows for each category, and `visitors by device` for each value of
          that dimension. Days have only the first two measures.
      - name: attribute
        data_type: string
        description: "{{ doc('demographics_attribute') }}"
      - name: class
        data_type: string
        description: "{{ doc('demographics_class') }}"
      - name: share
        data_type: double
        description: The class's share of the measure.
      - name: share_lower
        data_type: double
        description: The lower end of the share's 95% interval.
      - name: share_upper
        data_type: double
        description: The upper end of the share's 95% interval.
      - name: total
        data_type: double
        description: The share times all visitors, or all views, of the period and the dimension's value.
      - name: total_lower
        data_type: double
        description: The lower end of the total's 95% interval.
      - name: total_upper
        data_type: double
        description: The upper end of the total's 95% interval.
      - name: build_id
        data_type: string
        description: "{{ doc('demographics_build_id') }}"
      - name: class_order
        data_type: int
        description: "{{ doc('demographics_class_order') }}"
      - name: days
        data_type: int
        description: The days of the period on which the site has a view. Fewer than it has mean that it is incomplete.
      - name: dimension
        data_type: string
        description: "`category`, a name from `demographics_dimensions`, or null for the whole site."
      - name: dimension_value
        data_type: string
        description: The dimension's value. One with too few visitors in the period has no rows.
      - name: audience_index
        data_type: double
        description: For a dimension's value, the share against the site's in the same period. 100 is the site.
      - name: is_surveyed
        data_type: boolean
        description: Whether the probabilities were moved to meet `demographics_known_totals`.
