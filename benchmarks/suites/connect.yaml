summary: What carries over to Spark Connect. Run it with --api classic,connect.
sweeps:
  - workload: add-columns
    strategies: [with-column, select]
    params: {columns: [10, 40, 160], depth: 1}
  - workload: schema-in-loop
    params: {columns: 50}
  - workload: schema-in-loop
    strategies: [read-each-step]
    params: {columns: 50, planCache: disabled}
