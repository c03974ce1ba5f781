demographics:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('DEMOGRAPHICS_WAREHOUSE', 'warehouse.duckdb') }}"
      schema: main
      threads: 2
      module_paths: [python_models]
      # `s3` or `gs`, for a hand-off from Spark in a bucket.
      filesystems: "{{ ([{'fs': env_var('DEMOGRAPHICS_FILESYSTEM')}] if env_var('DEMOGRAPHICS_FILESYSTEM', '') else []) | as_native }}"
      config_options:
        # BI tools ship older DuckDB drivers.
        storage_compatibility_version: v1.4.0
      settings:
        # Each input file is read about once, so caching it only takes memory.
        enable_external_file_cache: false
        # Freed memory goes back to the system, for the Python models.
        allocator_bulk_deallocation_flush_threshold: 64MB
        memory_limit: "{{ env_var('DEMOGRAPHICS_MEMORY_LIMIT', '4GB') }}"

    spark:
      type: spark
      method: session
      host: localhost
      schema: main
      threads: 2
      server_side_parameters:
        spark.master: "{{ env_var('DEMOGRAPHICS_SPARK_MASTER', 'local[*]') }}"
        spark.driver.host: 127.0.0.1
        spark.driver.bindAddress: 127.0.0.1
        spark.driver.memory: "{{ env_var('DEMOGRAPHICS_SPARK_MEMORY', '4g') }}"
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.sql.session.timeZone: UTC
        # Java does not compile a longer method, so Spark must split the code that it generates for cleaning.
        spark.sql.codegen.hugeMethodLimit: "8000"
        spark.sql.parquet.mergeSchema: "true"
        spark.sql.warehouse.dir: "{{ env_var('DEMOGRAPHICS_SPARK_HOME', 'spark-warehouse') }}/tables"
        spark.hadoop.javax.jdo.option.ConnectionURL: "jdbc:derby:;databaseName={{ env_var('DEMOGRAPHICS_SPARK_HOME', 'spark-warehouse') }}/metastore;create=true"
