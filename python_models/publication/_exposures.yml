exposures:
  - name: demographics_report
    label: Audience report
    type: dashboard
    description: The report and the media kit that `dbt-demographics report` writes from the Parquet exports.
    owner: {name: Audience team}
    depends_on:
      - ref('demographics_exports')
      - ref('demographics__audience')
      - ref('demographics__categories')
      - ref('demographics__pages')
      - ref('demographics__top_terms')
      - ref('demographics__reach')
      - ref('demographics__segments')
      - ref('demographics__metrics')
      - ref('demographics__registration')
      - ref('demographics__calibration')
      - ref('demographics__confusion')
      - ref('demographics__input_report')
