summary: The main findings, in about 5 minutes a Spark version on 2 cores.
sweeps:
  - workload: add-columns
    strategies: [with-column, select, layered]
    params: {columns: [10, 50, 100, 200, 400], depth: 1}
  - workload: add-columns
    params: {columns: [10, 50, 100], depth: 1}
  - workload: add-columns
    strategies: [with-column, select, layered]
    params: {columns: [10, 50, 100], depth: [4, 8]}
  - workload: add-columns
    strategies: [with-column, select, layered]
    params: {columns: 50, depth: 6}
  - workload: pivot
    params: {columns: [10, 40, 120], rows: 1000}
  - workload: price-paid
    params: {columns: 11}
  - workload: json-cleanse
    params: {depth: 3}
  - workload: enrich-rows
    params: {rows: [10, 50]}
