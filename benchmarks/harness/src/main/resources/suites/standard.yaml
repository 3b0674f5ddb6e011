summary: Every workload, in about 20 minutes a Spark version on 2 cores.
sweeps:
  - workload: add-columns
    params: {columns: [10, 50, 100, 200, 400], depth: 1}
  - workload: add-columns
    params: {columns: [10, 50, 100], depth: [4, 8]}
  - workload: add-columns
    strategies: [with-column, select, layered]
    params: {columns: 50, depth: [2, 6]}
  - workload: pivot
    params: {columns: [10, 50, 100, 200], rows: 20000}
  - workload: pivot
    strategies: [native, two-phase]
    params: {columns: [10, 50, 200, 1000], rows: 20000, aggregate: [sum, max-string]}
other-workloads: true
