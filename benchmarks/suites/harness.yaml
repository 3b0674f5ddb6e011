summary: Thirty cells for the benchmark of the harness. No rule was tuned at these sizes.
sweeps:
  - workload: add-columns
    strategies: [with-column]
    params: {columns: [18, 56, 63, 71, 160], depth: 1}
  - workload: add-columns
    strategies: [select, layered, sql]
    params: {columns: [35, 130], depth: 1}
  - workload: add-columns
    strategies: [with-column, layered, with-columns]
    params: {columns: 27, depth: 3}
  - workload: pivot
    params: {columns: [12, 25], rows: 2500}
  - workload: cast-columns
    strategies: [with-column, select, bulk]
    params: {columns: [25, 60]}
